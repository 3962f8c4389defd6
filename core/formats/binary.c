// The rows of word2vec's binary format: a word, a space, float32s, and perhaps a newline.
#include "base/bounds.h"
#include "formats/rows.h"

#include <string.h>

cn_status cn_read_binary(cn_job *job, cn_rows *rows) {
  size_t bytes = rows->model->vector_size * sizeof(float), longest = CN_MAX_WORD_BYTES + 1;
  while (!cn_rows_enough(rows)) {
    cn_span ahead;
    CN_TRY(cn_stream_peek(job, rows->stream, longest + bytes, &ahead));
    if (ahead.size == 0)
      break;
    if (ahead.data[0] == '\n') {
      cn_stream_skip(rows->stream, 1);
      continue;
    }
    const char *space = memchr(ahead.data, ' ', CN_MIN(ahead.size, longest));
    if (!space && ahead.size >= longest)
      return CN_FAIL(job, "%s: row %zu is damaged, or its word is over the limit of %d bytes",
                     rows->stream->name, rows->seen + 1, CN_MAX_WORD_BYTES);
    cn_span word = {ahead.data, space ? (size_t)(space - ahead.data) : ahead.size};
    if (word.size + 1 + bytes > ahead.size)
      return CN_FAIL(job, "%s:1: the header promises %zu rows and the file ends inside row %zu",
                     rows->stream->name, rows->promised, rows->seen + 1);
    if (rows->seen < rows->wanted)
      CN_TRY(cn_rows_keep(job, rows, word, space + 1));
    else
      rows->seen++;
    cn_stream_skip(rows->stream, word.size + 1 + bytes);
  }
  return CN_OK;
}
