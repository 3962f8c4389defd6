// The widest vector of floats in this build of a *.simd.c file, and what C's operators lack.
#pragma once

#include <stdint.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define CN_WIDTH 16
#define CN_FMA(a, b, c) _mm512_fmadd_ps(a, b, c)
#define CN_LOW_HALVES 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define CN_HIGH_HALVES 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#elif defined(__AVX2__)
#include <immintrin.h>
#define CN_WIDTH 8
#define CN_FMA(a, b, c) _mm256_fmadd_ps(a, b, c)
#define CN_LOW_HALVES 0, 8, 1, 9, 2, 10, 3, 11
#define CN_HIGH_HALVES 4, 12, 5, 13, 6, 14, 7, 15
#else
#define CN_WIDTH 4
#define CN_LOW_HALVES 0, 4, 1, 5
#define CN_HIGH_HALVES 2, 6, 3, 7
#ifdef __aarch64__
#include <arm_neon.h>
#define CN_FMA(a, b, c) vfmaq_f32(c, a, b)
#else
#define CN_FMA(a, b, c) ((a) * (b) + (c)) // rounds twice, so its bytes differ from the others'
#endif
#endif

typedef float cn_floats __attribute__((vector_size(4 * CN_WIDTH), may_alias));
typedef int32_t cn_ints __attribute__((vector_size(4 * CN_WIDTH), may_alias));

#ifdef __clang__
#define CN_SHUFFLE(a, b, places) __builtin_shufflevector(a, b, places)
#else
#define CN_SHUFFLE(a, b, places) __builtin_shuffle(a, b, (cn_ints){places})
#endif

#define CN_INLINE static inline __attribute__((always_inline))
#define CN_UNROLLED _Pragma("GCC unroll 16")

CN_INLINE cn_floats cn_splat(float value) {
  return value - (cn_floats){0};
}

// a * b + c
CN_INLINE cn_floats cn_fma(cn_floats a, cn_floats b, cn_floats c) {
  return CN_FMA(a, b, c);
}

CN_INLINE cn_floats cn_select(cn_ints mask, cn_floats yes, cn_floats no) {
  return (cn_floats)(((cn_ints)yes & mask) | ((cn_ints)no & ~mask));
}

// Lane i of the result is the sum of the lanes of sums[i], taken by halving: lane j with lane
// j + CN_WIDTH / 2 first. `sums` holds CN_WIDTH vectors and is used up.
CN_INLINE cn_floats cn_totals(cn_floats *sums) {
  CN_UNROLLED for (int half = CN_WIDTH / 2; half > 0; half /= 2) {
    CN_UNROLLED for (int i = 0; i < half; i++) {
      sums[i] = CN_SHUFFLE(sums[i], sums[i + half], CN_LOW_HALVES) +
                CN_SHUFFLE(sums[i], sums[i + half], CN_HIGH_HALVES);
    }
  }
  return sums[0];
}
