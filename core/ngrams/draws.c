#include "ngrams/draws.h"

#include <math.h>

enum {
  LEAST_BLOCK = 16,      // pairs
  MOST_BLOCKS = 1 << 24, // which holds the index to 400 MB
  DRAWS_PER_PAIR = 2,    // at most, in one visit, on a block's average
};

static const double MOST_DRAWS = 1e15;

void cn_draws_free(cn_draws *draws) {
  cn_vocabulary_free(&draws->vocabulary);
  cn_words_free(&draws->ranked);
  free(draws->ranked_counts);
  free(draws->words);
  free(draws->starts);
  free(draws->visits);
  *draws = (cn_draws){0};
}

static cn_status choose_words(cn_job *job, const cn_train_options *training, uint32_t *order,
                              cn_draws *self) {
  const cn_counts *counts = self->counts;
  size_t count = counts->words.count;
  CN_TRY(cn_poll(job));
  CN_TRY(cn_words_rank(job, &counts->words, counts->word_counts, order));
  CN_TRY(cn_words_copy(job, &counts->words, order, count, &self->ranked));
  for (size_t rank = 0; rank < count; rank++)
    self->ranked_counts[rank] = counts->word_counts[order[rank]];
  CN_TRY(
      cn_vocabulary_choose(job, &self->ranked, self->ranked_counts, training, &self->vocabulary));
  for (uint32_t rank = 0; rank < self->vocabulary.size; rank++)
    self->words[order[rank]] = (cn_drawn_word){rank, (float)self->vocabulary.keep[rank], 0};
  return CN_OK;
}

// A pair with the weight that it has in each direction.
typedef struct {
  const cn_drawn_word *first, *second;
  double weight;
} weighted_pair;

static inline bool next_pair(const cn_draws *self, cn_pair_cursor *cursor, weighted_pair *pair) {
  cn_pair_counts counted;
  if (!cn_pair_decode(self->counts->pairs, self->counts->words.count, cursor, &counted))
    return false;
  double sum = 0;
  for (int d = 0; d < CN_DISTANCES; d++)
    sum += (double)(int64_t)(counted.counts[d] & INT64_MAX) * self->reach[d];
  pair->first = &self->words[counted.first];
  pair->second = &self->words[counted.second];
  pair->weight = sum * pair->first->keep * pair->second->keep;
  return true;
}

// Finds the blocks, each word's weight as input, and how many (word, context) have any.
static cn_status weigh_words(cn_job *job, cn_draws *self, double *weights, double *distinct) {
  cn_pair_cursor cursor = {0};
  for (size_t block = 0; block < self->blocks; block++) {
    CN_TRY(cn_poll(job));
    self->starts[block] = cursor;
    weighted_pair pair;
    for (size_t i = 0; i < self->block_size && next_pair(self, &cursor, &pair); i++) {
      weights[pair.first - self->words] += pair.weight;
      weights[pair.second - self->words] += pair.weight;
      *distinct += 2 * (pair.weight > 0);
    }
  }
  return CN_OK;
}

// A word's draws in an epoch. `level` is at least 0, and all that is due is drawn once it is large.
static double share(double weight, double level, bool proportional) {
  return CN_MIN(weight, level * (proportional ? weight : sqrt(weight)));
}

static double total_share(const double *weights, size_t count, double level, bool proportional) {
  double total = 0;
  for (size_t i = 0; i < count; i++)
    total += share(weights[i], level, proportional);
  return total;
}

// Sets each word's scale, and returns the draws in an epoch: `budget`, or all that are due.
static double fit_budget(cn_draws *self, const double *weights, double budget, bool proportional) {
  size_t count = self->counts->words.count;
  double low = 0x1p-80, high = 0x1p80;
  for (int step = 0; step < 32; step++) {
    double middle = sqrt(low * high);
    *(total_share(weights, count, middle, proportional) <= budget ? &low : &high) = middle;
  }
  for (size_t i = 0; i < count; i++)
    self->words[i].scale = weights[i] > 0 ? share(weights[i], low, proportional) / weights[i] : 0;
  return total_share(weights, count, low, proportional);
}

static cn_status plan_visits(cn_job *job, cn_draws *self) {
#pragma omp parallel for schedule(dynamic, 1024) num_threads(job->threads)
  for (size_t block = 0; block < self->blocks; block++) {
    if (cn_poll(job) != CN_OK)
      continue;
    cn_pair_cursor cursor = self->starts[block];
    weighted_pair pair;
    double draws = 0;
    for (size_t i = 0; i < self->block_size && next_pair(self, &cursor, &pair); i++)
      draws += pair.weight * (pair.first->scale + pair.second->scale);
    self->visits[block + 1] = (uint64_t)ceil(draws / (double)(DRAWS_PER_PAIR * self->block_size));
  }
  for (size_t block = 0; block < self->blocks; block++)
    self->visits[block + 1] += self->visits[block];
  return job->status;
}

// One visit's part of a block: the stretch from `from` to `to` of the unit interval.
typedef struct {
  double from, to;
} stretch;

// A pair's draws lie evenly along the interval, shifted by `phase`, so an epoch makes the number
// that is due, rounded up or down at random.
static inline void draw(cn_pairs *pairs, cn_pair pair, double due, uint32_t phase, stretch part) {
  double shift = phase * 0x1p-32;
  int64_t count = (int64_t)(due * part.to + shift) - (int64_t)(due * part.from + shift);
  cn_pair *next = pairs->items + pairs->count;
  next[0] = next[1] = pair; // nearly always enough, and cheaper than a branch
  for (int64_t i = 2; i < count; i++)
    next[i] = pair;
  pairs->count += (size_t)count;
}

static cn_status visit_block(cn_job *job, const cn_draws *self, size_t block, uint64_t visit,
                             cn_random phases, cn_pairs *pairs) {
  // Rounding adds at most one draw in each direction.
  size_t room = (DRAWS_PER_PAIR + 3) * self->block_size;
  CN_TRY(CN_RESERVE(job, pairs->items, pairs->capacity, pairs->count + room));
  double visits = (double)(self->visits[block + 1] - self->visits[block]);
  double before = (double)(visit - self->visits[block]);
  stretch part = {before / visits, (before + 1) / visits};
  cn_pair_cursor cursor = self->starts[block];
  weighted_pair pair;
  for (size_t i = 0; i < self->block_size && next_pair(self, &cursor, &pair); i++) {
    uint64_t phase = cn_random_next(&phases);
    uint32_t first = pair.first->rank, second = pair.second->rank;
    draw(pairs, (cn_pair){first, second}, pair.weight * pair.first->scale, (uint32_t)phase, part);
    draw(pairs, (cn_pair){second, first}, pair.weight * pair.second->scale, phase >> 32, part);
  }
  return CN_OK;
}

// The block, not before `block`, to which a visit belongs.
static size_t find_block(const cn_draws *self, size_t block, uint64_t visit) {
  size_t step = 1;
  for (; block + step < self->blocks && self->visits[block + step] <= visit; step *= 2)
    block += step;
  for (; step; step /= 2)
    if (block + step < self->blocks && self->visits[block + step] <= visit)
      block += step;
  return block;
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
// golden ratio, which puts the visits to one block far apart in time.
static uint64_t first_visit(cn_slice slice) {
  uint64_t step = (uint64_t)((double)slice.slices * 0.6180339887498949) + 1;
  while (common_divisor(step, slice.slices) != 1)
    step++;
  uint64_t start = cn_random_below(&slice.epoch_stream, slice.slices);
  return (uint64_t)(((__uint128_t)slice.slice * step + start) % slice.slices);
}

static cn_status fill(cn_job *job, const void *state, cn_slice slice, cn_pairs *pairs) {
  const cn_draws *self = state;
  cn_random phases = cn_random_child(slice.epoch_stream, 0);
  size_t start = pairs->count, block = 0;
  for (uint64_t visit = first_visit(slice); visit < self->visits[self->blocks];
       visit += slice.slices) {
    block = find_block(self, block, visit);
    CN_TRY(visit_block(job, self, block, visit, cn_random_child(phases, block), pairs));
  }
  cn_random order = cn_random_child(slice.epoch_stream, 1 + slice.slice);
  for (size_t left = pairs->count - start; left > 1; left--) {
    cn_pair *items = pairs->items + start, last = items[left - 1];
    size_t other = cn_random_below(&order, left);
    items[left - 1] = items[other];
    items[other] = last;
  }
  return CN_OK;
}

static cn_status plan(cn_job *job, cn_draw_options options, double *weights, cn_draws *self) {
  double distinct = 0;
  CN_TRY(weigh_words(job, self, weights, &distinct));
  if (distinct == 0)
    return CN_FAIL(job, "no two words that reach min_count share an n-gram; train on n-grams of "
                        "two or more words, or lower min_count");
  double budget = CN_MIN(options.budget * distinct, MOST_DRAWS);
  double total = fit_budget(self, weights, budget, options.proportional);
  self->source = (cn_pair_source){.vocabulary = &self->vocabulary,
                                  .pairs = total,
                                  .work = total,
                                  .unit = "pairs",
                                  .state = self,
                                  .fill = fill};
  return plan_visits(job, self);
}

cn_status cn_draws_prepare(cn_job *job, const cn_counts *counts, const cn_train_options *training,
                           cn_draw_options options, cn_draws *draws) {
  size_t words = counts->words.count, pairs = counts->summary.pairs;
  draws->counts = counts;
  for (size_t d = 0; d < CN_MIN(CN_DISTANCES, training->window); d++)
    draws->reach[d] = (double)(training->window - d) / (double)training->window;
  draws->block_size = CN_MAX(LEAST_BLOCK, pairs / MOST_BLOCKS + 1);
  draws->blocks = pairs / draws->block_size + 1;
  draws->starts = cn_alloc(job, draws->blocks, sizeof *draws->starts);
  draws->visits = cn_alloc(job, draws->blocks + 1, sizeof *draws->visits);
  draws->words = cn_alloc(job, words, sizeof *draws->words);
  draws->ranked_counts = cn_alloc(job, words, sizeof *draws->ranked_counts);
  uint32_t *order = cn_alloc(job, words, sizeof *order);
  double *weights = cn_alloc(job, words, sizeof *weights);
  cn_status status = choose_words(job, training, order, draws);
  if (status == CN_OK)
    status = plan(job, options, weights, draws);
  free(order);
  free(weights);
  return status;
}
