// Scores in whole numbers, for shortlists (search/shortlist.h).
//
// A panel holds CN_PANEL unit vectors, rounded: for each pair of numbers, that pair of every
// vector. What a panel has no vector or number for is 0.
#pragma once

#include "search/shortlist.h"

enum { CN_PANEL = 32 };

static inline size_t cn_panels_for(size_t count) {
  return (count + CN_PANEL - 1) / CN_PANEL;
}

// How many numbers a panel holds.
static inline size_t cn_panel_size(size_t vector_size) {
  return (vector_size + 1) / 2 * 2 * CN_PANEL;
}

// The most that rounding moves a vector: half a step in each number, and a little for floats.
static inline double cn_rounding_length(size_t vector_size) {
  return 0.51 * sqrt((double)vector_size);
}

// The most that a score is off when the vectors, of length CN_ONE, were moved by `a` and `b`:
// |x'.y' - x.y| <= |x| b + |y| a + a b, by Cauchy and Schwarz.
static inline int32_t cn_score_error(double a, double b) {
  return (int32_t)(CN_ONE * (a + b) + a * b) + CN_ROUNDING;
}

// Fills a 16-bit panel with up to CN_PANEL vectors, at length CN_ONE.
typedef void cn_pack_function(const cn_probe *vectors, size_t count, size_t size, int16_t *panel);
CN_SIMD_DECLARE(cn_pack_function, cn_pack);

// A run of vectors in 16-bit panels. `first` is the first one's list or id, and starts a panel.
typedef struct {
  const int16_t *panels;
  size_t first, count;
} cn_run;

// Offers each word to each query's list. With `mirror`, lists and words are numbered alike, and
// each query is also offered to each word's list.
typedef void cn_cross_function(const cn_shortlists *lists, cn_run queries, cn_run words,
                               bool mirror);
CN_SIMD_DECLARE(cn_cross_function, cn_cross);

// Fills `table` with the score of each of `terms` by each word of one panel: a row of CN_PANEL for
// each term, to the end of its panel.
typedef void cn_tabulate_function(cn_run terms, const int16_t *panel, size_t size, float *table);
CN_SIMD_DECLARE(cn_tabulate_function, cn_tabulate);

// Queries that are each b - a + c, for three of a few terms.
typedef struct {
  const uint32_t *places; // for each list, the places of a, b and c among the terms
  const float *tables;    // one from cn_tabulate for each panel of words
  size_t table_size;
} cn_sums;

// Offers each word to `count` lists from `first`, with scores that are added up from the terms'.
typedef void cn_cross_sums_function(const cn_shortlists *lists, size_t first, size_t count,
                                    cn_sums sums, cn_run words);
CN_SIMD_DECLARE(cn_cross_sums_function, cn_cross_sums);

// A model in 8-bit panels, where each vector has a step of its own.
typedef struct cn_sketch {
  double moved; // the most that rounding moved a vector, at length CN_ONE
  float *steps; // for each word, to the end of a panel
  int8_t *panels;
} cn_sketch;

// Fills one panel of a sketch, and returns the most that a vector moved.
typedef double cn_sketch_function(const cn_model *model, size_t panel, const cn_sketch *sketch);
CN_SIMD_DECLARE(cn_sketch_function, cn_sketch_panel);

// Offers the words from `first`, which starts a panel, up to `end` to one list: by the model's
// sketch if it has one, and else by their true cosines.
typedef void cn_sweep_function(const cn_shortlists *lists, size_t list, size_t first, size_t end);
CN_SIMD_DECLARE(cn_sweep_function, cn_sweep);
