// Counter-based random streams (SplitMix64; Steele, Lea and Flood 2014). A stream is named by what
// it is for, never by the thread that draws from it.
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t counter;
} cn_random;

static inline uint64_t cn_random_next(cn_random *stream) {
  uint64_t bits = stream->counter += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

// The `index`th child of a stream, independent of its parent and its siblings.
static inline cn_random cn_random_child(cn_random parent, uint64_t index) {
  cn_random mixed = {cn_random_next(&parent) ^ index};
  return (cn_random){cn_random_next(&mixed)};
}

// Uniform on 0 .. limit - 1.
static inline uint64_t cn_random_below(cn_random *stream, uint64_t limit) {
  return (uint64_t)(((__uint128_t)cn_random_next(stream) * limit) >> 64);
}

// Uniform on [0, 1).
static inline double cn_random_unit(cn_random *stream) {
  return (double)(cn_random_next(stream) >> 11) * 0x1p-53;
}
