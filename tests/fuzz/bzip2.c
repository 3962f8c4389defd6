#include "bzip2.h"

#include <bzlib.h>
#include <stdlib.h>
#include <string.h>

bool bzip2_unpack(const uint8_t *data, size_t size, char *text, size_t *length) {
  if (size < 3 || memcmp(data, "BZh", 3) != 0)
    return false;
  bz_stream stream = {.next_in = (char *)data,
                      .avail_in = (unsigned)size,
                      .next_out = text,
                      .avail_out = MOST_UNPACKED};
  int code = BZ_STREAM_END;
  while (code == BZ_STREAM_END && stream.avail_in) {
    BZ2_bzDecompressInit(&stream, 0, 0);
    code = BZ2_bzDecompress(&stream);
    BZ2_bzDecompressEnd(&stream);
  }
  *length = MOST_UNPACKED - stream.avail_out;
  return code == BZ_STREAM_END;
}

size_t bzip2_pack(char *text, size_t length, unsigned seed, uint8_t *data, size_t most) {
  bz_stream stream = {.next_in = text, .next_out = (char *)data, .avail_out = (unsigned)most};
  int code = BZ_STREAM_END;
  do {
    if (code == BZ_STREAM_END)
      BZ2_bzCompressInit(&stream, 1, 0, 0);
    stream.avail_in = (unsigned)((size_t)rand_r(&seed) % (length + 1));
    length -= stream.avail_in;
    code = BZ2_bzCompress(&stream, length == 0 || rand_r(&seed) % 3 == 0 ? BZ_FINISH : BZ_FLUSH);
    if (code != BZ_RUN_OK)
      BZ2_bzCompressEnd(&stream);
  } while (length && (code == BZ_RUN_OK || code == BZ_STREAM_END));
  return code == BZ_STREAM_END && length == 0 ? most - stream.avail_out : 0;
}
