// Projections of many words on many directions.
#pragma once

#include "base/cpu.h"
#include "model/model.h"

typedef struct {
  const cn_model *model;
  const uint32_t *ids; // the words; NULL for the model's first `words`
  size_t words;
  const double *directions; // count x vector_size, each of length 1
  size_t count;
  double *cosines; // words x count
} cn_projection;

// Fills `cosines`, with the same bytes on any number of threads and with any instruction set.
cn_status cn_project(cn_job *job, const cn_projection *projection);

// Pearson's r between a number for each word and the logarithm of its frequency. Without counts,
// frequency is taken as 1 / rank (Zipf's law). NaN if either does not vary.
double cn_frequency_correlation(const cn_model *model, const double *values);

// Writes three characters for each cosine: (cosine + 1) * 16383, rounded, as digits in base 32 from
// '^' up. None of them needs escaping in JSON or HTML.
void cn_pack_cosines(const double *cosines, size_t count, char *text);

// Projects the words from `first` up to `end`.
typedef void cn_project_kernel(const cn_projection *projection, size_t first, size_t end);
CN_SIMD_DECLARE(cn_project_kernel, cn_project_words);
