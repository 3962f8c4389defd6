// Looks at 64 bytes of text at once, with the widest instructions of this build. Bit i of a mask is
// about byte i. Rows and words are so short that this is faster than a call to memchr for each.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { CN_MASK_BYTES = 64 };

#if defined(__AVX512BW__)
#include <immintrin.h>
#define CN_BYTE_LANES 64
#define CN_EQUAL_BITS(a, b) _mm512_cmpeq_epi8_mask((__m512i)(a), (__m512i)(b))
#elif defined(__AVX2__)
#include <immintrin.h>
#define CN_BYTE_LANES 32
#define CN_EQUAL_BITS(a, b) (uint32_t) _mm256_movemask_epi8((__m256i)((a) == (b)))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define CN_BYTE_LANES 16
#define CN_EQUAL_BITS(a, b) (uint32_t) _mm_movemask_epi8((__m128i)((a) == (b)))
#else // the product gathers one bit of each of eight bytes
#define CN_BYTE_LANES 8
#define CN_EQUAL_BITS(a, b)                                                                        \
  (((uint64_t)((a) == (b)) & 0x8040201008040201) * 0x0101010101010101 >> 56)
#endif

typedef char cn_bytes __attribute__((vector_size(CN_BYTE_LANES), aligned(1), may_alias));

// Where `text` has `byte`.
static inline uint64_t cn_mask_of(const char *text, char byte) {
  uint64_t mask = 0;
#pragma GCC unroll 8
  for (int i = 0; i < CN_MASK_BYTES; i += CN_BYTE_LANES)
    mask |= (uint64_t)CN_EQUAL_BITS(*(const cn_bytes *)(text + i), (cn_bytes){0} + byte) << i;
  return mask;
}

// Where two texts are the same.
static inline uint64_t cn_mask_of_same(const char *a, const char *b) {
  uint64_t mask = 0;
#pragma GCC unroll 8
  for (int i = 0; i < CN_MASK_BYTES; i += CN_BYTE_LANES)
    mask |= (uint64_t)CN_EQUAL_BITS(*(const cn_bytes *)(a + i), *(const cn_bytes *)(b + i)) << i;
  return mask;
}

// The first `count` bytes, or all.
static inline uint64_t cn_mask_below(size_t count) {
  return count < CN_MASK_BYTES ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}
