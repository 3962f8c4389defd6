// The second moments of rows x, alone or paired with rows z. They are the same bytes on any number
// of threads.
#pragma once

#include "model/rows.h"

// All zeros is empty.
typedef struct {
  size_t from_size, to_size;
  double *gram;        // the mean of x'x: from_size x from_size; NULL unless it was wanted
  double *cross;       // the mean of x'z: from_size x to_size
  double from_squares; // the mean of |x|^2, if there is a z
  double to_squares;   // the mean of |z|^2
} cn_moments;

typedef struct {
  bool gram;
  // Multiply each batch of rows as floats, which is twice as fast, and add the batches as doubles.
  // The moments are then off by up to 1e-7 of the largest, which drowns directions of little
  // weight.
  bool as_floats;
} cn_moment_options;

// With fewer rows, floats save no time to speak of.
enum { CN_ROWS_FOR_FLOATS = 2048 };

void cn_moments_free(cn_moments *moments);

// `z` is as many rows as `x`, or all zeros. Free `moments` even after a failure.
cn_status cn_moments_of(cn_job *job, cn_rows x, cn_rows z, cn_moment_options options,
                        cn_moments *moments);
