// What stands above the rows of a text or binary vector file, and how the rows are laid out.
#pragma once

#include "formats/fields.h"
#include "formats/rows.h"

// Leaves the stream at the first row, with the vector size set and any header's promise taken.
// `layout` is not filled in for a binary file.
cn_status cn_read_head(cn_job *job, cn_rows *rows, cn_layout *layout, bool *binary);
