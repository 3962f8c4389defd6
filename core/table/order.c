#include "table/order.h"

typedef struct {
  const cn_sort_key *keys;
  size_t columns;
  bool descending;
} sorter;

static int compare_numbers(double a, double b) {
  return (a > b) - (a < b);
}

// Of two cells that are not empty.
static int compare(const cn_sort_key *a, const cn_sort_key *b) {
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  if (a->kind == CN_KEY_TEXT)
    return cn_compare(a->text, b->text);
  return 2 * compare_numbers(a->number.near, b->number.near) +
         compare_numbers(a->number.rest, b->number.rest);
}

static bool is_before(const void *context, size_t first, size_t second) {
  const sorter *self = context;
  const cn_sort_key *a = self->keys + first * self->columns,
                    *b = self->keys + second * self->columns;
  for (const cn_sort_key *end = a + self->columns; a < end; a++, b++) {
    bool a_empty = a->kind == CN_KEY_EMPTY, b_empty = b->kind == CN_KEY_EMPTY;
    if (a_empty != b_empty)
      return b_empty;
    int order = a_empty ? 0 : compare(a, b);
    if (order)
      return (order < 0) != self->descending;
  }
  return false;
}

// A number that never puts two cells in the wrong order, though it may tie them.
static uint64_t lead_of(const cn_sort_key *key, bool descending) {
  const uint64_t top = (uint64_t)1 << 63;
  if (key->kind == CN_KEY_EMPTY)
    return UINT64_MAX;
  uint64_t lead;
  if (key->kind == CN_KEY_TEXT) {
    lead = top | cn_text_key(key->text) >> 1;
  } else {
    memcpy(&lead, &(double){key->number.near + 0.0}, sizeof lead); // -0 + 0 is 0
    lead = (lead & top ? ~lead : lead | top) >> 1;
  }
  return descending ? ~lead : lead;
}

void cn_sort_rows(const cn_sort_key *keys, size_t count, size_t columns, bool descending,
                  cn_keyed *order) {
  for (size_t row = 0; row < count; row++)
    order[row] = (cn_keyed){lead_of(keys + row * columns, descending), row};
  cn_sort(order, count, is_before, &(sorter){keys, columns, descending});
}
