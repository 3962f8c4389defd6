// The order of a table's rows: numbers come before text, and empty cells last either way. Equal
// rows keep their order.
#pragma once

#include "base/sort.h"

typedef struct {
  enum { CN_KEY_NUMBER, CN_KEY_TEXT, CN_KEY_EMPTY } kind;
  union {
    struct {
      double near, rest; // an integer may lie between two doubles
    } number;
    cn_span text;
  };
} cn_sort_key;

// `keys` is count x columns. `order` has room for twice `count`, and gets the rows' places.
void cn_sort_rows(const cn_sort_key *keys, size_t count, size_t columns, bool descending,
                  cn_keyed *order);
