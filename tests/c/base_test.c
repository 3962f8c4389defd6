// The sort against qsort, and the portable masks of bytes against a plain loop.
#include "check.h"

#include "base/random.h"
#include "base/sort.h"

#undef __SSE2__ // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): as on Arm
#include "base/bytes.h"

enum { MOST = 5000 };

static bool has_lower_remainder(const void *divisor, size_t a, size_t b) {
  return a % *(const size_t *)divisor < b % *(const size_t *)divisor;
}

static int compare(const void *left, const void *right) {
  const cn_keyed *a = left, *b = right;
  if (a->key != b->key)
    return a->key < b->key ? -1 : 1;
  if (a->place % 7 != b->place % 7)
    return a->place % 7 < b->place % 7 ? -1 : 1;
  return a->place < b->place ? -1 : 1;
}

static void sorts_by_key_then_tie_then_place(void **state) {
  (void)state;
  static cn_keyed items[2 * MOST], expected[MOST];
  static const uint64_t masks[] = {0, 1, 0x1ff, 0x8000000000000003, 0xff00ff0000, UINT64_MAX};
  static const size_t counts[] = {0, 1, 2, 24, 25, 300, MOST};
  cn_random stream = {1};
  for (size_t trial = 0; trial < CN_COUNT(masks) * CN_COUNT(counts); trial++) {
    size_t count = counts[trial % CN_COUNT(counts)];
    for (size_t i = 0; i < count; i++)
      items[i] = expected[i] =
          (cn_keyed){cn_random_next(&stream) & masks[trial / CN_COUNT(counts)], i};
    cn_sort(items, count, has_lower_remainder, &(size_t){7});
    qsort(expected, count, sizeof *expected, compare);
    assert_memory_equal(items, expected, count * sizeof *items);
  }
}

static void masks_have_a_bit_for_each_byte(void **state) {
  (void)state;
  cn_random stream = {2};
  char a[CN_MASK_BYTES], b[CN_MASK_BYTES];
  for (int trial = 0; trial < 100; trial++) {
    uint64_t tabs = 0, same = 0;
    for (int i = 0; i < CN_MASK_BYTES; i++) {
      a[i] = "\t\x89z"[cn_random_below(&stream, 3)];
      b[i] = "\t\x89z"[cn_random_below(&stream, 3)];
      tabs |= (uint64_t)(a[i] == '\t') << i;
      same |= (uint64_t)(a[i] == b[i]) << i;
    }
    assert_int_equal(cn_mask_of(a, '\t'), tabs);
    assert_int_equal(cn_mask_of_same(a, b), same);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(sorts_by_key_then_tie_then_place),
                                     cmocka_unit_test(masks_have_a_bit_for_each_byte)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
