// The loss of Mikolov, Le and Sutskever (2013): the mean over word pairs (x, z) of |x W - z|^2.
// It sees the pairs only through their second moments, so after one pass over them an epoch of
// descent costs the same for any number of pairs.
#pragma once

#include "align/mapping.h"

// All zeros is empty.
typedef struct {
  size_t from_size, to_size;
  double *gram;   // the mean of x'x: from_size x from_size
  double *cross;  // the mean of x'z: from_size x to_size
  double squares; // the mean of |z|^2, which is the loss at W = 0
} cn_moments;

void cn_moments_free(cn_moments *moments);

// The moments of the pairs about the means of `mapping`, whose matrix is not used.
cn_status cn_moments_of(cn_job *job, cn_rows words, cn_rows translations, const cn_mapping *mapping,
                        cn_moments *moments);

// Returns the loss at `matrix`, and fills `gradient` with 2 (gram W - cross). Both are
// from_size x to_size.
double cn_loss_and_gradient(const cn_job *job, const cn_moments *moments, const double *matrix,
                            double *gradient);

// product += scale * a'b, where a is depth x rows and b is depth x columns. The same bytes on any
// number of threads. OpenBLAS must be loaded.
void cn_add_product(const cn_job *job, double scale, const double *a, const double *b, size_t depth,
                    size_t rows, size_t columns, double *product);
