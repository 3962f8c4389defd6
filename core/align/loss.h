// The loss of Mikolov, Le and Sutskever (2013): the mean over word pairs (x, z) of |x W - z|^2.
// It sees the pairs only through their second moments, so after one pass over them an epoch of
// descent costs the same for any number of pairs.
#pragma once

#include "model/moments.h"

// Returns the loss at `matrix`, and fills `gradient` with 2 (gram W - cross). Both are
// from_size x to_size.
double cn_loss_and_gradient(const cn_job *job, const cn_moments *moments, const double *matrix,
                            double *gradient);

// The loss at a square orthogonal `matrix`. That keeps lengths, so no gram matrix is needed.
double cn_loss_of_rotation(const cn_moments *moments, const double *matrix);

// product += scale * a'b, where a is depth x rows and b is depth x columns. The same bytes on any
// number of threads. OpenBLAS must be loaded.
void cn_add_product(const cn_job *job, double scale, const double *a, const double *b, size_t depth,
                    size_t rows, size_t columns, double *product);
