// Models made from models, and principal components. Free a new model even after a failure.
#pragma once

#include "model/model.h"

// Some words of a model.
typedef struct {
  const cn_model *model;
  const uint32_t *ids; // NULL for the first `count`
  size_t count;
  bool unit; // take each vector at length 1
} cn_rows;

// Fills `tile` with up to `most` rows from `first` on, less `mean` if given. Returns their number.
size_t cn_rows_load(cn_rows rows, size_t first, size_t most, const double *mean, double *tile);

// `mean` gets vector_size numbers.
cn_status cn_rows_mean(cn_job *job, cn_rows rows, double *mean);

// The rows' first `count` principal components about `mean`, each at length 1 and with its largest
// number positive (count x vector_size), and the sample variance along all vector_size of them.
cn_status cn_rows_components(cn_job *job, cn_rows rows, const double *mean, size_t count,
                             double *components, double *variances);

// x -> matrix (x - mean) + shift
typedef struct {
  const double *mean;   // NULL for zeros
  const double *matrix; // size x vector_size; NULL leaves the vectors' size and directions alone
  size_t size;
  const double *shift; // NULL for zeros
} cn_affine;

// A model of the rows' words and counts, whose vectors are yet to be filled.
cn_status cn_model_like(cn_job *job, cn_rows rows, size_t vector_size, cn_model *made);

// A model of the rows, which must be distinct, after a map. Those that become all zeros are
// dropped.
cn_status cn_model_derive(cn_job *job, cn_rows rows, cn_affine map, cn_model *made);
