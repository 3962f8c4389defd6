// Removing what a word's vector owes to its frequency alone.
#pragma once

#include "model/derive.h"

// A model of the rows, which are distinct and commonest first. Each has lost the mean of the rows
// up to `reach` places from it. Free `made` even after a failure.
cn_status cn_model_detrend(cn_job *job, cn_rows rows, size_t reach, cn_model *made);
