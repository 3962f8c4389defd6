#include "io/filters.h"

#include <iconv.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_CHARACTER = 8 };

typedef struct {
  cn_stream *input;
  iconv_t converter;
  char encoding[64];
  char text[1 << 16];
  cn_span ready; // the part of `text` not yet handed on
  uint64_t lines;
} decoder;

static cn_status convert(cn_job *job, decoder *self) {
  cn_span input;
  CN_TRY(cn_stream_peek(job, self->input, LONGEST_CHARACTER, &input));
  char *from = (char *)input.data, *to = self->text;
  size_t left = input.size, room = sizeof self->text;
  iconv(self->converter, &from, &left, &to, &room);
  cn_stream_skip(self->input, input.size - left);
  self->ready = (cn_span){self->text, sizeof self->text - room};
  for (size_t i = 0; i < self->ready.size; i++)
    self->lines += self->text[i] == '\n';
  if (left > 0 && left == input.size)
    return CN_FAIL(job, "%s:%" PRIu64 ": the text is not valid %s; check the encoding option",
                   self->input->name, self->lines + 1, self->encoding);
  return CN_OK;
}

static cn_status read_decoded(cn_job *job, void *state, char *data, size_t size, size_t *got) {
  decoder *self = state;
  while (self->ready.size == 0 &&
         !(self->input->ended && self->input->start == self->input->buffer.size))
    CN_TRY(convert(job, self));
  *got = CN_MIN(size, self->ready.size);
  memcpy(data, self->ready.data, *got);
  self->ready = (cn_span){self->ready.data + *got, self->ready.size - *got};
  return CN_OK;
}

static void close_decoder(void *state) {
  decoder *self = state;
  iconv_close(self->converter);
  free(self);
}

cn_status cn_push_encoding(cn_job *job, const char *encoding, cn_stream **stream) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1)
    return CN_FAIL(job, "unknown encoding \"%s\"; `iconv -l` lists the names", encoding);
  decoder *self = cn_alloc(job, 1, sizeof *self);
  if (!self) {
    iconv_close(converter);
    return CN_FAILED;
  }
  self->input = *stream;
  self->converter = converter;
  self->ready.data = self->text;
  snprintf(self->encoding, sizeof self->encoding, "%s", encoding);
  return cn_stream_push(job, self->input->name, (cn_source){self, read_decoded, close_decoder},
                        stream);
}
