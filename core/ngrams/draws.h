// Counts as a source of pairs for the trainer.
//
// A pair's weight is how often skip-gram would meet it in an epoch over the n-grams, each repeated
// by its count: the sum over distances d of count x max(0, window - d + 1) / window, times both
// words' chances to survive subsampling. Scaling all the pairs that have one word as input leaves
// each pair's optimum where it was, so an epoch can be held to a budget.
//
// The mapped list of pairs is never unpacked. It is cut into blocks; an epoch visits each block as
// often as its weight calls for, and the visits share out each pair's draws evenly.
#pragma once

#include "ngrams/counts.h"
#include "train/source.h"

typedef struct {
  double budget; // the most draws in an epoch, for each distinct (word, context)
  // Over budget, scale all words alike. Otherwise rare words keep every draw, and common words get
  // a share that grows like a square root.
  bool proportional;
} cn_draw_options;

typedef struct {
  uint32_t rank; // its id in training
  float keep;    // its chance to survive subsampling; 0 if it is not trained
  double scale;  // draws for each unit of weight, with this word as input
} cn_drawn_word;

// All zeros is an empty one.
typedef struct {
  cn_pair_source source; // points into this struct
  const cn_counts *counts;
  cn_words ranked;
  uint64_t *ranked_counts;
  cn_vocabulary vocabulary;
  cn_drawn_word *words; // by id in `counts`
  double reach[CN_DISTANCES];
  size_t block_size, blocks;
  cn_pair_cursor *starts; // of each block
  uint64_t *visits;       // before each block, and then of all
} cn_draws;

// `counts` must outlive `draws`. Free it even after a failure.
cn_status cn_draws_prepare(cn_job *job, const cn_counts *counts, const cn_train_options *training,
                           cn_draw_options options, cn_draws *draws);
void cn_draws_free(cn_draws *draws);
