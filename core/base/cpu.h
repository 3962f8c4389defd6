// A file named *.simd.c is built once for each instruction set. It names what it exports with
// CN_SIMD_NAME; its header declares every build with CN_SIMD_DECLARE; callers use CN_SIMD_PICK.
#pragma once

typedef enum { CN_BASELINE, CN_AVX2, CN_AVX512 } cn_simd_level;

// The best that this CPU runs, capped by $CONNOTE_SIMD ("baseline" or "avx2").
cn_simd_level cn_simd(void);

#define CN_PASTE(name, build) name##_##build
#define CN_EXPAND_AND_PASTE(name, build) CN_PASTE(name, build)
#define CN_SIMD_NAME(name) CN_EXPAND_AND_PASTE(name, CN_SIMD_BUILD)

// `type` is a function type.
#define CN_SIMD_DECLARE(type, name) type name##_baseline, name##_avx2, name##_avx512

#ifdef __x86_64__
#define CN_SIMD_AT(name, level)                                                                    \
  ((level) == CN_AVX512 ? name##_avx512 : (level) == CN_AVX2 ? name##_avx2 : name##_baseline)
#else
#define CN_SIMD_AT(name, level) ((void)(level), name##_baseline)
#endif
#define CN_SIMD_PICK(name) CN_SIMD_AT(name, cn_simd())
