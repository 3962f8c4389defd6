#include "formats/labels.h"

#include "base/bounds.h"
#include "formats/fields.h"
#include "io/lines.h"

#include <string.h>
#include <utf8proc.h>

typedef struct cn_labels_entry entry;

void cn_labels_free(cn_labels *words) {
  free(words->text.data);
  free(words->entries);
  *words = (cn_labels){0};
}

static cn_status add_entry(cn_job *job, const cn_stream *stream, cn_labels *words, entry word) {
  if (word.size > CN_MAX_WORD_BYTES)
    return CN_FAIL(job, "%s: word %zu is longer than the limit of %d bytes", stream->name,
                   words->count + 1, CN_MAX_WORD_BYTES);
  CN_TRY(CN_RESERVE(job, words->entries, words->capacity, words->count + 1));
  words->entries[words->count++] = word;
  return CN_OK;
}

static cn_status add_word(cn_job *job, const cn_stream *stream, cn_labels *words, cn_span word) {
  CN_TRY(add_entry(job, stream, words, (entry){words->text.size, word.size}));
  return cn_buffer_append(job, &words->text, word.data, word.size);
}

// An empty line stands for a row like any other, unless only such lines follow it.
static cn_status read_lines(cn_job *job, cn_stream *stream, cn_labels *words) {
  for (;;) {
    cn_span line;
    CN_TRY(cn_next_line(job, stream, &line));
    if (!line.data)
      break;
    CN_TRY(add_word(job, stream, words, cn_fields_trim(line, ' ')));
  }
  while (words->count && words->entries[words->count - 1].size == 0)
    words->count--;
  return CN_OK;
}

// A list of strings needs no stack: its strings come in order. The opcodes are those of Python's
// pickletools, protocols 0 to 5.
typedef struct {
  cn_stream *stream;
  cn_labels *words;
  size_t *memo; // how many words there were when each slot was filled
  size_t memo_count, memo_capacity;
  size_t lists;
} unpickler;

static cn_status fail_pickle(cn_job *job, const unpickler *self) {
  return CN_FAIL(job, "%s is cut short, or is a pickle of something other than a list of words",
                 self->stream->name);
}

static cn_status take_bytes(cn_job *job, unpickler *self, size_t size, cn_span *bytes) {
  CN_TRY(cn_stream_peek(job, self->stream, size, bytes));
  if (bytes->size < size)
    return fail_pickle(job, self);
  bytes->size = size;
  cn_stream_skip(self->stream, size);
  return CN_OK;
}

// A little-endian number of `size` bytes, or with a size of 0 a line of digits.
static cn_status take_number(cn_job *job, unpickler *self, size_t size, size_t *number) {
  cn_span bytes;
  CN_TRY(size ? take_bytes(job, self, size, &bytes) : cn_next_line(job, self->stream, &bytes));
  *number = 0;
  for (size_t i = 0; i < bytes.size; i++) {
    size_t byte = (unsigned char)bytes.data[i];
    *number = size ? *number | byte << (8 * i) : *number * 10 + (byte - '0');
  }
  return CN_OK;
}

static cn_status take_counted(cn_job *job, unpickler *self, size_t length_bytes) {
  size_t size;
  cn_span word = {0};
  CN_TRY(take_number(job, self, length_bytes, &size));
  CN_TRY(take_bytes(job, self, CN_MIN(size, CN_MAX_WORD_BYTES + 1), &word));
  return add_word(job, self->stream, self->words, word);
}

// The character at `*at` in a line of protocol 0. Unicode strings escape only with \u and \U.
static int32_t unescape(cn_span line, size_t *at, bool unicode) {
  unsigned char byte = (unsigned char)line.data[(*at)++];
  if (byte != '\\' || *at == line.size)
    return byte;
  unsigned char kind = (unsigned char)line.data[*at];
  size_t digits = unicode ? (kind == 'u' ? 4 : kind == 'U' ? 8 : 0) : kind == 'x' ? 2 : 0;
  if (digits && digits < line.size - *at) {
    char text[9] = {0};
    memcpy(text, line.data + *at + 1, digits);
    *at += 1 + digits;
    return (int32_t)(strtoul(text, NULL, 16) & 0x1fffff);
  }
  if (unicode)
    return byte;
  ++*at;
  return kind == 'n' ? '\n' : kind == 'r' ? '\r' : kind == 't' ? '\t' : kind;
}

static cn_status take_escaped(cn_job *job, unpickler *self, bool unicode) {
  cn_span line;
  CN_TRY(cn_next_line(job, self->stream, &line));
  if (!line.data || (!unicode && line.size < 2))
    return fail_pickle(job, self);
  if (!unicode)
    line = (cn_span){line.data + 1, line.size - 2}; // the quotes
  utf8proc_uint8_t word[CN_MAX_WORD_BYTES + 4];
  size_t size = 0;
  for (size_t at = 0; at < line.size && size <= CN_MAX_WORD_BYTES;) {
    int32_t point = unescape(line, &at, unicode);
    if (unicode)
      size += (size_t)utf8proc_encode_char(point, word + size);
    else
      word[size++] = (utf8proc_uint8_t)point;
  }
  return add_word(job, self->stream, self->words, (cn_span){(const char *)word, size});
}

// Slots are filled in order, from 0 or (by Python 2's cPickle) from 1.
static cn_status remember(cn_job *job, unpickler *self, size_t slot) {
  if (slot > self->memo_count + 1)
    return fail_pickle(job, self);
  if (CN_RESERVE(job, self->memo, self->memo_capacity, slot + 1) != CN_OK || !self->memo)
    return CN_FAILED;
  while (self->memo_count <= slot)
    self->memo[self->memo_count++] = self->words->count;
  return CN_OK;
}

static cn_status recall(cn_job *job, unpickler *self, size_t slot) {
  if (!self->memo || slot >= self->memo_count || self->memo[slot] == 0)
    return fail_pickle(job, self);
  return add_entry(job, self->stream, self->words, self->words->entries[self->memo[slot] - 1]);
}

static cn_status follow(cn_job *job, unpickler *self, size_t opcode) {
  size_t number;
  switch (opcode) {
  case '(': // MARK
  case 'a': // APPEND
  case 'e': // APPENDS
    return CN_OK;
  case 'l': // LIST
  case ']': // EMPTY_LIST
    return self->lists++ ? fail_pickle(job, self) : CN_OK;
  case 0x80: // PROTO
  case 0x95: // FRAME
    return take_number(job, self, opcode == 0x80 ? 1 : 8, &number);
  case 'S': // STRING
  case 'V': // UNICODE
    return take_escaped(job, self, opcode == 'V');
  case 'U':  // SHORT_BINSTRING
  case 'C':  // SHORT_BINBYTES
  case 0x8c: // SHORT_BINUNICODE
    return take_counted(job, self, 1);
  case 'T': // BINSTRING
  case 'B': // BINBYTES
  case 'X': // BINUNICODE
    return take_counted(job, self, 4);
  case 0x94: // MEMOIZE
    return remember(job, self, self->memo_count);
  case 'p': // PUT
  case 'q': // BINPUT
  case 'r': // LONG_BINPUT
    CN_TRY(take_number(job, self, opcode == 'p' ? 0 : opcode == 'q' ? 1 : 4, &number));
    return remember(job, self, number);
  case 'g': // GET
  case 'h': // BINGET
  case 'j': // LONG_BINGET
    CN_TRY(take_number(job, self, opcode == 'g' ? 0 : opcode == 'h' ? 1 : 4, &number));
    return recall(job, self, number);
  default:
    return fail_pickle(job, self);
  }
}

static cn_status read_pickle(cn_job *job, unpickler *self) {
  for (;;) {
    size_t opcode;
    CN_TRY(take_number(job, self, 1, &opcode));
    if (opcode == '.') { // STOP; reaching the end checks an archive's checksum
      cn_span rest;
      return cn_stream_peek(job, self->stream, 1, &rest);
    }
    CN_TRY(follow(job, self, opcode));
  }
}

cn_status cn_labels_read(cn_job *job, cn_stream *stream, cn_labels *words) {
  cn_span head;
  CN_TRY(cn_stream_peek(job, stream, 3, &head));
  if (!cn_starts_with(head, "\x80") && !cn_starts_with(head, "(lp") && !cn_starts_with(head, "]q"))
    return read_lines(job, stream, words);
  unpickler self = {.stream = stream, .words = words};
  cn_status status = read_pickle(job, &self);
  free(self.memo);
  return status;
}
