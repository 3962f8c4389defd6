// A mapping from one model's space into another's: x -> matrix (x - from_mean) + to_mean.
#pragma once

#include "model/derive.h"

// All zeros is an empty mapping.
typedef struct {
  size_t from_size, to_size;
  bool unit;         // vectors are made unit length first, on both sides
  double *matrix;    // to_size x from_size
  double *from_mean; // zeros for a mapping without centring
  double *to_mean;
  cn_store store; // when open, it owns the arrays
} cn_mapping;

void cn_mapping_free(cn_mapping *mapping);

typedef enum {
  CN_MAPPED,         // source words, in the target model's own space
  CN_SOURCE_CENTRED, // the same less `to_mean`: where translations are looked for
  CN_TARGET_CENTRED, // target words in that space
} cn_mapping_view;

// Makes `result` of the words of `model`. Words that land on zero are dropped.
cn_status cn_mapping_apply(cn_job *job, const cn_mapping *mapping, const cn_model *model,
                           cn_mapping_view view, cn_model *result);

// `info` is the caller's own text, which cn_mapping_info gives back.
cn_status cn_mapping_save(cn_job *job, const cn_mapping *mapping, cn_span info, const char *path);
cn_status cn_mapping_open(cn_job *job, const char *path, cn_mapping *mapping);
cn_span cn_mapping_info(const cn_mapping *mapping);
