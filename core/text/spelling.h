// Near spellings, for "did you mean".
#pragma once

#include "text/words.h"

// Edits (insert, delete, replace, swap two neighbours) between two words, by code point and
// ignoring case. Any distance above `limit` is given as limit + 1.
size_t cn_edit_distance(cn_span a, cn_span b, size_t limit);

// Fills `ids` with up to `capacity` words that are spelt like `word`, the nearest and then the
// earliest first, and returns their number.
size_t cn_near_spellings(const cn_words *words, cn_span word, uint32_t *ids, size_t capacity);
