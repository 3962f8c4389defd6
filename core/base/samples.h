// The loop of a permutation test.
#pragma once

#include "base/job.h"
#include "base/random.h"

// `draws` random samples, each of `size` different places among `count` values.
typedef struct {
  const double *values;
  size_t count, size, draws;
} cn_samples;

// How many of the samples add up to `least` or more.
cn_status cn_samples_reaching(cn_job *job, cn_samples samples, double least, cn_random stream,
                              size_t *hits);
