// Principal components.
#pragma once

#include "model/rows.h"

// The first `count` components of centred rows, each at length 1 and with its largest number
// positive (count x vector_size), and the sample variance along each. Returns in `*total` the
// variance along all of them.
cn_status cn_rows_components(cn_job *job, cn_rows rows, size_t count, double *components,
                             double *variances, double *total);
