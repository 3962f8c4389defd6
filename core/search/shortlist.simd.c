#include "search/shortlist.h"

#include <string.h>

enum {
  LANES = 16,
  FEW = 256,       // up to this many entries, counting the better ones sorts faster than comparing
  AHEAD = 3,       // rows fetched before they are needed
  LINE = 16,       // floats in a cache line
  NEAR_ENOUGH = 16 // a bar that k + k / 16 entries reach is as good as the k-th score
};

float CN_SIMD_NAME(cn_cosine)(cn_probe a, cn_probe b, size_t size) {
  double lanes[LANES] = {0}, rest = 0;
  size_t whole = size - size % LANES;
  for (size_t start = 0; start < whole; start += LANES) {
#pragma GCC unroll 1
    for (size_t lane = 0; lane < LANES; lane++)
      lanes[lane] += (double)a.numbers[start + lane] * b.numbers[start + lane];
  }
  for (size_t d = whole; d < size; d++)
    rest += (double)a.numbers[d] * b.numbers[d];
  for (size_t half = LANES / 2; half > 0; half /= 2)
    for (size_t lane = 0; lane < half; lane++)
      lanes[lane] += lanes[lane + half];
  double cosine = (lanes[0] + rest) * ((double)a.scale * b.scale);
  return (float)CN_MAX(-1, CN_MIN(cosine, 1)) + 0.0F; // never -0, which would sort below 0
}

static size_t count_from(const cn_entry *entries, size_t size, cn_entry bar) {
  size_t count = 0;
  for (size_t i = 0; i < size; i++)
    count += entries[i] >= bar;
  return count;
}

// The lowest entry that has this score.
static cn_entry bar_at(int64_t score) {
  return cn_entry_of((int32_t)score, UINT32_MAX);
}

// A score that k entries or a few more reach, by bisection.
static int64_t kth_score(const cn_entry *entries, size_t size, size_t k, size_t spare) {
  cn_entry least = INT64_MAX, most = INT64_MIN;
  for (size_t i = 0; i < size; i++) {
    least = CN_MIN(least, entries[i]);
    most = CN_MAX(most, entries[i]);
  }
  int64_t low = least >> 32, high = most >> 32;
  for (size_t reached = size; low < high && reached > k + spare;) {
    int64_t middle = high - (high - low) / 2;
    size_t count = count_from(entries, size, bar_at(middle));
    reached = count >= k ? count : reached;
    low = count >= k ? middle : low;
    high = count >= k ? high : middle - 1;
  }
  return low;
}

static void drop_beaten(const cn_shortlists *lists, size_t list, size_t spare) {
  cn_entry *entries = lists->entries + list * lists->capacity;
  size_t size = lists->sizes[list], kept = 0;
  int64_t floor = kth_score(entries, size, lists->k, spare) - 2 * (int64_t)lists->error;
  floor = CN_MAX(floor, INT32_MIN);
  for (size_t i = 0; i < size; i++) {
    cn_entry entry = entries[i];
    entries[kept] = entry;
    kept += entry >= bar_at(floor);
  }
  lists->floors[list] = (int32_t)floor;
  lists->sizes[list] = (uint32_t)kept;
}

static int better_first(const void *a, const void *b) {
  cn_entry first = *(const cn_entry *)a, second = *(const cn_entry *)b;
  return (first < second) - (first > second);
}

// No two entries are equal, as their ids differ.
static void sort(cn_entry *entries, size_t size) {
  if (size > FEW) {
    qsort(entries, size, sizeof *entries, better_first);
    return;
  }
  cn_entry sorted[FEW];
  for (size_t i = 0; i < size; i++)
    sorted[count_from(entries, size, entries[i]) - 1] = entries[i];
  memcpy(entries, sorted, size * sizeof *entries);
}

static void keep_best(const cn_shortlists *lists, size_t list) {
  const cn_model *model = lists->model;
  cn_entry *entries = lists->entries + list * lists->capacity;
  size_t size = lists->sizes[list];
  for (size_t i = 0; i < size; i++) {
    const float *later = cn_model_row(model, cn_entry_id(entries[CN_MIN(i + AHEAD, size - 1)]));
    for (size_t d = 0; d < model->vector_size; d += LINE)
      __builtin_prefetch(later + d);
    size_t id = cn_entry_id(entries[i]);
    cn_float_bits cosine = {CN_SIMD_NAME(cn_cosine)(lists->queries[list], cn_word_probe(model, id),
                                                    model->vector_size)};
    entries[i] = cn_entry_of(cn_ordered_bits(cosine.bits), id);
  }
  sort(entries, size);
  lists->sizes[list] = (uint32_t)CN_MIN(size, lists->k);
}

void CN_SIMD_NAME(cn_shortlist_prune)(const cn_shortlists *lists, size_t list) {
  drop_beaten(lists, list, lists->k / NEAR_ENOUGH);
  if (lists->sizes[list] <= lists->capacity - (lists->capacity - lists->k + 3) / 4)
    return;
  // Too many words lie within the error of each other: only true cosines can tell them apart.
  keep_best(lists, list);
  cn_entry *entries = lists->entries + list * lists->capacity;
  for (size_t i = 0; i < lists->k; i++)
    entries[i] = cn_entry_of(cn_score_of(cn_entry_cosine(entries[i])), cn_entry_id(entries[i]));
}

void CN_SIMD_NAME(cn_shortlist_finish)(const cn_shortlists *lists, size_t list) {
  if (lists->sizes[list] > lists->k)
    drop_beaten(lists, list, 0);
  keep_best(lists, list);
}
