// A stable sort that is led by one number for each item, and so rarely looks at the items.
#pragma once

#include "base/memory.h"

// An item whose `key` is lower comes first.
typedef struct {
  uint64_t key;
  size_t place;
} cn_keyed;

// Says, of the places of two items with equal keys, whether the first must come before the other.
typedef bool cn_tie_break(const void *context, size_t a, size_t b);

// `items` has room for twice `count`. `before` may be NULL.
void cn_sort(cn_keyed *items, size_t count, cn_tie_break *before, const void *context);

// A text's first bytes as a key.
static inline uint64_t cn_text_key(cn_span text) {
  uint64_t key = 0;
  for (size_t i = 0; i < CN_MIN(text.size, sizeof key); i++)
    key |= (uint64_t)(unsigned char)text.data[i] << (56 - 8 * i);
  return key;
}
