// Text as a cell of CSV (RFC 4180) that spreadsheets, and our own reader, take for that text.
#pragma once

#include "base/memory.h"

// A spreadsheet would run text that starts like a formula, and even quotes do not keep "1,5" from
// being a number. A leading apostrophe does both jobs.
bool cn_needs_guard(cn_span text);

// Text without the apostrophe that guards it.
cn_span cn_unguard(cn_span text);

// Appends valid UTF-8 as a cell, in quotes if it needs them or `quote` is set.
cn_status cn_put_cell(cn_job *job, cn_span text, bool quote, cn_buffer *out);
