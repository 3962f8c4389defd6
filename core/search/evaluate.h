// What the standard tests of a model need besides a search.
#pragma once

#include "model/model.h"

// For each of the lower-case `words`, the first of the model's first `limit` words that spells it
// in any case, or CN_NO_WORD.
cn_status cn_find_in_any_case(cn_job *job, const cn_model *model, size_t limit,
                              const cn_words *words, uint32_t *ids);

// For each question (a, b, c) in `ids`, the vector b - a + c, of its words at length 1.
void cn_analogy_offsets(const cn_model *model, const uint32_t *ids, size_t count, float *offsets);
