// Models made from models. Free a new model even after a failure.
#pragma once

#include "model/rows.h"

// x -> matrix x + shift
typedef struct {
  const double *matrix; // size x vector_size; NULL leaves the vectors alone
  size_t size;
  const double *shift; // NULL for zeros; only with a matrix
} cn_affine;

// A model of the rows' words and counts, whose vectors are yet to be filled.
cn_status cn_model_like(cn_job *job, cn_rows rows, size_t vector_size, cn_model *made);

// A model of the rows, which must be distinct, after a map. Those that become all zeros are
// dropped.
cn_status cn_model_derive(cn_job *job, cn_rows rows, cn_affine map, cn_model *made);
