#include "ngrams/urn.h"

#include "io/file.h"

// A visit takes a row of neighbouring entries: two cache lines.
enum { ROW = 16, CHANCE_BITS = 16, ROWS_AHEAD = 4 };

// From the top: the chance of a draw in one visit, less one step; the word with the greater scale;
// the other word.
typedef uint64_t entry;

cn_status cn_urn_add(cn_job *job, cn_urn *urn, cn_pair pair, double weight) {
  bool swap = urn->scales[pair.word] < urn->scales[pair.context];
  uint64_t word = swap ? pair.context : pair.word, other = swap ? pair.word : pair.context;
  double due = weight * urn->scales[word];
  int shelf = 63 - __builtin_clzll(2 * (uint64_t)due + 1);
  uint64_t steps = (uint64_t)(due * (1 << CHANCE_BITS) / (double)((uint64_t)1 << shelf) + 0.5);
  if (steps == 0)
    return CN_OK;
  entry packed = ((steps - 1) << CN_URN_WORD_BITS | word) << CN_URN_WORD_BITS | other;
  if (!urn->writers[shelf])
    CN_TRY(cn_writer_open(job, NULL, &urn->writers[shelf]));
  return cn_writer_put(job, urn->writers[shelf], &packed, sizeof packed);
}

cn_status cn_urn_seal(cn_job *job, cn_urn *urn) {
  for (int shelf = 0; shelf < CN_URN_SHELVES; shelf++)
    if (urn->writers[shelf])
      CN_TRY(cn_writer_map(job, urn->writers[shelf], &urn->shelves[shelf]));
  return CN_OK;
}

void cn_urn_free(cn_urn *urn) {
  cn_job unheard = {.threads = 1};
  for (int shelf = 0; shelf < CN_URN_SHELVES; shelf++) {
    cn_file_unmap(&urn->shelves[shelf]);
    cn_writer_close(&unheard, urn->writers[shelf], CN_FAILED);
  }
  *urn = (cn_urn){0};
}

// Whether `phase + visit x chance` passes a whole number in this step. `phase` and `chance` are in
// units of 2^-32, so a pair's draws fall evenly among its visits.
static inline size_t is_drawn(uint64_t chance, uint64_t phase, uint64_t visit) {
  return ((uint32_t)(phase + visit * chance) + chance) >> 32;
}

// `pairs` has room for two draws an entry.
static inline void visit_row(const float *scales, const entry *row, size_t size, uint64_t visit,
                             cn_random phases, cn_pairs *pairs) {
  const uint32_t mask = (1 << CN_URN_WORD_BITS) - 1;
  cn_pair *next = pairs->items + pairs->count;
  for (size_t i = 0; i < size; i++) {
    uint32_t word = (uint32_t)(row[i] >> CN_URN_WORD_BITS) & mask, other = (uint32_t)row[i] & mask;
    int64_t chance = (int64_t)((row[i] >> 2 * CN_URN_WORD_BITS) + 1) << (32 - CHANCE_BITS);
    int64_t reverse = (int64_t)((float)chance * (scales[other] / scales[word]));
    uint64_t phase = cn_random_next(&phases);
    *next = (cn_pair){word, other};
    next += is_drawn((uint64_t)chance, phase, visit);
    *next = (cn_pair){other, word};
    next += is_drawn((uint64_t)reverse, phase >> 32, visit);
  }
  pairs->count = (size_t)(next - pairs->items);
}

// Makes every `stride`th visit of a shelf from `*visit` on, and leaves there the next shelf's
// first.
static cn_status visit_shelf(cn_job *job, const cn_urn *urn, int shelf, uint64_t *visit,
                             uint64_t stride, cn_random phases, cn_pairs *pairs) {
  const entry *entries = (const entry *)urn->shelves[shelf].data;
  size_t count = urn->shelves[shelf].size / sizeof *entries;
  uint64_t visits = (count + ROW - 1) / ROW << shelf;
  for (; *visit < visits; *visit += stride) {
    size_t first = (*visit >> shelf) * ROW, ahead = ((*visit + ROWS_AHEAD * stride) >> shelf) * ROW;
    __builtin_prefetch(entries + CN_MIN(ahead, count));
    __builtin_prefetch(entries + CN_MIN(ahead + ROW / 2, count));
    CN_TRY(CN_RESERVE(job, pairs->items, pairs->capacity, pairs->count + 2 * (size_t)ROW));
    visit_row(urn->scales, entries + first, CN_MIN(count - first, ROW), *visit,
              cn_random_child(phases, first), pairs);
  }
  *visit -= visits;
  return cn_poll(job);
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
  while (b) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// A slice makes every `slices`th visit. Its first is a permutation of its number, in steps of the
// golden ratio, which puts the visits to one row far apart in time.
static uint64_t first_visit(cn_slice slice) {
  uint64_t step = (uint64_t)((double)slice.slices * 0.6180339887498949) + 1;
  while (common_divisor(step, slice.slices) != 1)
    step++;
  uint64_t start = cn_random_below(&slice.epoch_stream, slice.slices);
  return (uint64_t)(((__uint128_t)slice.slice * step + start) % slice.slices);
}

static void shuffle(cn_pair *items, size_t count, cn_random order) {
  for (; count > 1; count--) {
    size_t other = cn_random_below(&order, count);
    cn_pair last = items[count - 1];
    items[count - 1] = items[other];
    items[other] = last;
  }
}

cn_status cn_urn_draw(cn_job *job, const void *urn, cn_slice slice, cn_pairs *pairs) {
  size_t start = pairs->count;
  uint64_t visit = first_visit(slice);
  for (int shelf = 0; shelf < CN_URN_SHELVES; shelf++)
    CN_TRY(visit_shelf(job, urn, shelf, &visit, slice.slices,
                       cn_random_child(slice.epoch_stream, (uint64_t)shelf), pairs));
  if (pairs->count > start)
    shuffle(pairs->items + start, pairs->count - start,
            cn_random_child(slice.epoch_stream, CN_URN_SHELVES + slice.slice));
  return CN_OK;
}
