// word2vec's formats: a line "<words> <vector size>", then each word, a space, and its numbers as
// text or as float32.
#include "base/bounds.h"
#include "base/number.h"
#include "io/lines.h"
#include "io/writer.h"
#include "model/formats.h"

#include <stdio.h>
#include <string.h>

typedef struct {
  cn_stream *stream;
  cn_model *model;
  cn_load_report *report;
  size_t promised, rows, capacity;
} reader;

static cn_status read_header(cn_job *job, reader *self) {
  cn_span line;
  CN_TRY(cn_next_line(job, self->stream, &line));
  char text[64], *end;
  snprintf(text, sizeof text, "%.*s", (int)line.size, line.data ? line.data : "");
  self->promised = strtoull(text, &end, 10);
  size_t size = self->model->vector_size = strtoull(end, &end, 10);
  if (size == 0 || size > CN_MAX_VECTOR_SIZE || end[strspn(end, " ")])
    return CN_FAIL(job, "%s is not a vector file: it should start with \"<words> <vector size>\"",
                   self->stream->name);
  return CN_OK;
}

// Adds the word, and gives the row for its numbers. A repeated word's row is overwritten next.
static cn_status add_row(cn_job *job, reader *self, cn_span word, float **row) {
  cn_model *model = self->model;
  size_t count = model->words.count;
  uint32_t id;
  CN_TRY(CN_RESERVE(job, model->vectors, self->capacity, (count + 1) * model->vector_size));
  CN_TRY(cn_words_add(job, &model->words, word, &id));
  self->report->repeats += id != count;
  self->rows++;
  *row = model->vectors + count * model->vector_size;
  return CN_OK;
}

static cn_status read_text_row(cn_job *job, reader *self, cn_span line) {
  const char *end = line.data + line.size, *at = memchr(line.data, ' ', line.size);
  float *row;
  CN_TRY(add_row(job, self, (cn_span){line.data, (size_t)((at ? at : end) - line.data)}, &row));
  size_t found = 0;
  while (at && at < end && *at == ' ') {
    float value;
    const char *start = at + 1;
    at = cn_parse_float(start, end, &value);
    if (at > start && found++ < self->model->vector_size)
      row[found - 1] = value;
  }
  if (found != self->model->vector_size || at != end)
    return CN_FAIL(job, "%s:%" PRIu64 ": expected %zu numbers and found %zu", self->stream->name,
                   self->stream->line, self->model->vector_size, found);
  return CN_OK;
}

static cn_status read_text(cn_job *job, reader *self) {
  for (;;) {
    cn_span line;
    CN_TRY(cn_next_line(job, self->stream, &line));
    if (!line.data)
      return CN_OK;
    if (line.size)
      CN_TRY(read_text_row(job, self, line));
  }
}

static cn_status read_binary(cn_job *job, reader *self) {
  size_t bytes = self->model->vector_size * sizeof(float);
  for (;;) {
    cn_span ahead;
    CN_TRY(cn_stream_peek(job, self->stream, CN_MAX_WORD_BYTES + 2 + bytes, &ahead));
    size_t start = ahead.size && ahead.data[0] == '\n';
    if (start == ahead.size)
      return CN_OK;
    const char *space = memchr(ahead.data, ' ', ahead.size);
    size_t numbers = space ? (size_t)(space + 1 - ahead.data) : ahead.size;
    if (numbers + bytes > ahead.size)
      return CN_FAIL(job, "%s: row %zu of %zu is cut short", self->stream->name, self->rows + 1,
                     self->promised);
    float *row;
    CN_TRY(add_row(job, self, (cn_span){ahead.data + start, numbers - 1 - start}, &row));
    memcpy(row, ahead.data + numbers, bytes);
    cn_stream_skip(self->stream, numbers + bytes);
  }
}

// Floats as bytes hold control characters, which text does not.
static bool looks_binary(cn_span head) {
  for (size_t i = 0; i < head.size; i++)
    if ((unsigned char)head.data[i] < '\t')
      return true;
  return false;
}

cn_status cn_word2vec_read(cn_job *job, cn_stream *stream, cn_model *model,
                           cn_load_report *report) {
  reader self = {.stream = stream, .model = model, .report = report};
  cn_span head;
  CN_TRY(read_header(job, &self));
  CN_TRY(cn_stream_peek(job, stream, CN_MAX_WORD_BYTES, &head));
  CN_TRY(looks_binary(head) ? read_binary(job, &self) : read_text(job, &self));
  if (self.rows != self.promised)
    return CN_FAIL(job, "%s:1: the header promises %zu rows and the file holds %zu", stream->name,
                   self.promised, self.rows);
  return CN_OK;
}

static cn_status write_text_numbers(cn_job *job, cn_writer *writer, const float *row, size_t size) {
  for (size_t d = 0; d < size; d++) {
    char text[CN_FLOAT_TEXT + 1], *end = cn_print_float(text, row[d]);
    *end++ = d + 1 < size ? ' ' : '\n';
    CN_TRY(cn_writer_put(job, writer, text, (size_t)(end - text)));
  }
  return CN_OK;
}

static cn_status write_rows(cn_job *job, const cn_model *model, bool binary, cn_writer *writer) {
  char header[64];
  size_t size = model->vector_size;
  int length = snprintf(header, sizeof header, "%zu %zu\n", model->words.count, size);
  CN_TRY(cn_writer_put(job, writer, header, (size_t)length));
  for (size_t id = 0; id < model->words.count; id++) {
    cn_span word = cn_words_get(&model->words, id);
    const float *row = cn_model_row(model, id);
    CN_TRY(cn_writer_put(job, writer, word.data, word.size));
    CN_TRY(cn_writer_put(job, writer, " ", 1));
    CN_TRY(binary ? cn_writer_put(job, writer, row, size * sizeof *row)
                  : write_text_numbers(job, writer, row, size));
  }
  return CN_OK;
}

cn_status cn_word2vec_save(cn_job *job, const cn_model *model, bool binary, const char *path) {
  cn_writer *writer;
  CN_TRY(cn_writer_open(job, path, &writer));
  return cn_writer_close(job, writer, write_rows(job, model, binary, writer));
}
