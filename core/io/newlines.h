// Counts a text's lines. Every byte that is read passes through it, under its file's lock.
#pragma once

#include "base/cpu.h"

#include <stddef.h>
#include <stdint.h>

typedef uint64_t cn_newline_counter(const char *text, size_t size);
CN_SIMD_DECLARE(cn_newline_counter, cn_count_newlines);
