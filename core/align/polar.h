// The orthogonal matrix nearest to a given one: U V', where the matrix is U S V'. For the pairs'
// cross moments it is the best orthogonal mapping (Schoenemann 1966).
#pragma once

#include "base/job.h"

// For a square matrix with no singular value far below a millionth of the others, as nearly all
// are; `*found` is false for the rest. OpenBLAS must be loaded.
cn_status cn_polar_iterate(cn_job *job, const double *matrix, size_t size, double *factor,
                           bool *found);

// For any matrix. Both are rows x columns.
cn_status cn_polar_factor(cn_job *job, const double *matrix, size_t rows, size_t columns,
                          double *factor);
