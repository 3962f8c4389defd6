#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

static cn_simd_level supported(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni"))
    return CN_AVX512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2"))
    return CN_AVX2;
#endif
  return CN_BASELINE;
}

cn_simd_level cn_simd(void) {
  const char *cap = getenv("CONNOTE_SIMD");
  cn_simd_level level = supported();
  if (cap && strcmp(cap, "baseline") == 0)
    return CN_BASELINE;
  if (cap && strcmp(cap, "avx2") == 0 && level > CN_AVX2)
    return CN_AVX2;
  return level;
}
