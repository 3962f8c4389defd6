#include "io/newlines.h"

#include "base/bytes.h"

uint64_t CN_SIMD_NAME(cn_count_newlines)(const char *text, size_t size) {
  uint64_t total = 0;
  size_t at = 0;
  for (; at + CN_MASK_BYTES <= size; at += CN_MASK_BYTES)
    total += (uint64_t)__builtin_popcountll(cn_mask_of(text + at, '\n'));
  for (; at < size; at++)
    total += text[at] == '\n';
  return total;
}
