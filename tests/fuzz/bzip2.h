// bz2 by libbz2 alone, to make inputs for our splitter and to check its answers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_UNPACKED = 1 << 20 };

// Whether `data` is whole streams and nothing else, of at most MOST_UNPACKED bytes of text.
bool bzip2_unpack(const uint8_t *data, size_t size, char *text, size_t *length);

// Packs `text` as streams and blocks that end where `seed` says. Returns 0 if `most` is too little.
size_t bzip2_pack(char *text, size_t length, unsigned seed, uint8_t *data, size_t most);
