// Looking words up whatever their case, as the standard tests of a model do.
#pragma once

#include "model/model.h"

// For each of the lower-case `words`, the first of the model's first `limit` words that spells it
// in any case, or CN_NO_WORD.
cn_status cn_find_in_any_case(cn_job *job, const cn_model *model, size_t limit,
                              const cn_words *words, uint32_t *ids);
