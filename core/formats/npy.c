// A matrix of float32 or float64 in NumPy's .npy format, whose words come from a vocabulary.
#include "formats/rows.h"

#include <stdio.h>
#include <string.h>

enum { MAGIC_BYTES = 6, LONGEST_HEADER = 4096, NUMBERS_PER_STEP = 1 << 14 };

typedef struct {
  size_t rows, columns, number_bytes;
  bool by_column; // "Fortran order"
} matrix;

// What follows `key` in the header, which is a Python dictionary.
static const char *value_of(const char *header, const char *key) {
  const char *at = strstr(header, key);
  return at ? at + strlen(key) + strspn(at + strlen(key), "': (") : "";
}

static cn_status read_header(cn_job *job, cn_stream *stream, matrix *shape) {
  cn_span ahead;
  CN_TRY(cn_stream_peek(job, stream, LONGEST_HEADER, &ahead));
  unsigned char start[MAGIC_BYTES + 6] = {0};
  memcpy(start, ahead.data, CN_MIN(ahead.size, sizeof start));
  uint32_t length = 0;
  size_t length_bytes = start[MAGIC_BYTES] == 1 ? 2 : 4, offset = MAGIC_BYTES + 2 + length_bytes;
  memcpy(&length, start + MAGIC_BYTES + 2, length_bytes);
  if (offset + length > CN_MIN(ahead.size, LONGEST_HEADER))
    return CN_FAIL(job, "%s is damaged or cut short; get the file again", stream->name);
  char header[LONGEST_HEADER], *end;
  snprintf(header, sizeof header, "%.*s", (int)length, ahead.data + offset);
  cn_stream_skip(stream, offset + length);
  const char *type = value_of(header, "descr");
  shape->number_bytes = strncmp(type, "<f4'", 4) == 0 ? 4 : strncmp(type, "<f8'", 4) == 0 ? 8 : 0;
  shape->by_column = *value_of(header, "fortran_order") == 'T';
  shape->rows = strtoull(value_of(header, "shape"), &end, 10);
  shape->columns = strtoull(end + strspn(end, "L, "), &end, 10);
  if (!shape->number_bytes || !shape->columns || end[strspn(end, "L, ")] != ')')
    return CN_FAIL(job, "%s does not hold a matrix of float32 or float64", stream->name);
  return CN_OK;
}

// Reads `count` numbers into every `stride`th place of `to`, or past them if that is NULL.
static cn_status read_numbers(cn_job *job, cn_rows *rows, const matrix *shape, size_t count,
                              float *to, size_t stride) {
  for (size_t done = 0; done < count; done += NUMBERS_PER_STEP) {
    size_t step = CN_MIN(count - done, NUMBERS_PER_STEP), bytes = step * shape->number_bytes;
    cn_span ahead;
    CN_TRY(cn_stream_peek(job, rows->stream, bytes, &ahead));
    if (ahead.size < bytes)
      return CN_FAIL(job, "%s is cut short of the %zu rows that its header promises",
                     rows->stream->name, shape->rows);
    for (size_t i = 0; to && i < step; i++) {
      float *place = to + (done + i) * stride;
      double wide;
      if (shape->number_bytes == sizeof wide) {
        memcpy(&wide, ahead.data + i * sizeof wide, sizeof wide);
        *place = (float)wide;
      } else {
        memcpy(place, ahead.data + i * sizeof *place, sizeof *place);
      }
    }
    cn_stream_skip(rows->stream, bytes);
  }
  return CN_OK;
}

static cn_status read_matrix(cn_job *job, cn_rows *rows, const matrix *shape, float *room) {
  if (!shape->by_column)
    return read_numbers(job, rows, shape, rows->wanted * shape->columns, room, 1);
  for (size_t d = 0; d < shape->columns; d++) {
    CN_TRY(read_numbers(job, rows, shape, rows->wanted, room + d, shape->columns));
    CN_TRY(read_numbers(job, rows, shape, shape->rows - rows->wanted, NULL, 0));
  }
  return CN_OK;
}

cn_status cn_read_npy(cn_job *job, cn_rows *rows) {
  matrix shape;
  CN_TRY(read_header(job, rows->stream, &shape));
  if (!rows->vocabulary)
    return CN_FAIL(job, "%s holds numbers only; name the file of its words with `vocabulary`",
                   rows->stream->name);
  rows->header_line = 1;
  CN_TRY(cn_rows_set_size(job, rows, shape.columns));
  CN_TRY(cn_rows_promise(job, rows, shape.rows, shape.number_bytes));
  if (shape.rows != rows->vocabulary->count) {
    rows->seen = shape.rows; // for cn_rows_finish to complain of
    return CN_OK;
  }
  float *room = cn_rows_room(job, rows, rows->wanted);
  CN_TRY(room ? read_matrix(job, rows, &shape, room) : CN_FAILED);
  for (size_t i = 0; i < rows->wanted; i++)
    CN_TRY(cn_rows_keep(job, rows, (cn_span){"", 0}, room + i * shape.columns));
  cn_span rest; // reaching the end checks an archive's checksum
  return cn_stream_peek(job, rows->stream, 1, &rest);
}
