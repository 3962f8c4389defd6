// Checksums of content (XXH3, 128 bits). They detect change and damage, not forgery.
#pragma once

#include "base/job.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { CN_DIGEST_TEXT = 33 }; // 32 hexadecimal digits and a NUL

typedef XXH3_state_t cn_digest; // needs 64-byte alignment: keep it on the stack

void cn_digest_start(cn_digest *digest);

// Adds one field. Its size is added too, so that neighbouring fields cannot trade bytes.
void cn_digest_add(cn_digest *digest, const void *data, size_t size);

void cn_digest_finish(const cn_digest *digest, char text[CN_DIGEST_TEXT]);
