#include "base/digest.h"

#include <inttypes.h>
#include <stdio.h>

void cn_digest_start(cn_digest *digest) {
  XXH3_INITSTATE(digest);
  XXH3_128bits_reset(digest);
}

void cn_digest_add(cn_digest *digest, const void *data, size_t size) {
  uint64_t length = size;
  XXH3_128bits_update(digest, &length, sizeof length);
  XXH3_128bits_update(digest, data, size);
}

void cn_digest_finish(const cn_digest *digest, char text[CN_DIGEST_TEXT]) {
  XXH128_hash_t hash = XXH3_128bits_digest(digest);
  snprintf(text, CN_DIGEST_TEXT, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}
