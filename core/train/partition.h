// How threads stay off each other's rows. The vocabulary, commonest first, is cut into runs of P
// words. Turning each run by a random amount deals one of its words to each of P parts, so the
// parts are of like weight. Each chunk of training turns the runs anew, for inputs and for outputs.
#pragma once

#include "train/source.h"

enum { CN_MAX_PARTS = 256, CN_HEAVY_RUNS = 16 };

typedef struct {
  uint32_t parts, shift; // parts = 1 << shift
  size_t runs;
  uint8_t *turns; // by run
} cn_partition;

static inline uint32_t cn_part_of(const cn_partition *partition, uint32_t word) {
  return (word + partition->turns[word >> partition->shift]) & (partition->parts - 1);
}

// The word that a run gives to a part. In the last run it may lie past the vocabulary's end.
static inline uint32_t cn_member(const cn_partition *partition, uint32_t run, uint32_t part) {
  return (run << partition->shift) + ((part - partition->turns[run]) & (partition->parts - 1));
}

// The largest power of two, up to `most`, that suits the vocabulary and a chunk of so many pairs.
uint32_t cn_choose_parts(const cn_vocabulary *vocabulary, double chunk_pairs, size_t most);

cn_status cn_partition_create(cn_job *job, size_t words, uint32_t parts, cn_partition *partition);
void cn_partition_turn(cn_partition *partition, cn_random stream);

// Negatives, drawn inside one part: a run by its share of count^0.75, then the run's member in that
// part, with a weight that gives each word its due over many turns.
typedef struct {
  struct cn_alias {
    uint32_t threshold, other;
  } * aliases;                 // by run; Walker's alias method
  float *weights;              // by word; 0 past the vocabulary's end
  float shares[CN_HEAVY_RUNS]; // how often each of the first runs is drawn
} cn_negatives;

cn_status cn_negatives_create(cn_job *job, const cn_vocabulary *vocabulary,
                              const cn_partition *partition, cn_negatives *negatives);
void cn_negatives_free(cn_negatives *negatives);

// Draws step round [0, 1) by the golden ratio from a random `*phase`. Each is fair, and together
// they spread more evenly than independent ones, which offsets the noise of sharing them.
static inline uint32_t cn_draw_negative(const cn_negatives *negatives, const cn_partition *outputs,
                                        uint32_t part, uint64_t *phase) {
  *phase += 0x9e3779b97f4a7c15U;
  __uint128_t place = (__uint128_t)*phase * outputs->runs;
  uint32_t run = (uint32_t)(place >> 64), fraction = (uint32_t)((uint64_t)place >> 32);
  struct cn_alias alias = negatives->aliases[run];
  return cn_member(outputs, fraction < alias.threshold ? run : alias.other, part);
}
