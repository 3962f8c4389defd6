// libarchive does not check gzip's CRC, so gzip goes through ISA-L, or zlib where that is missing.
#include "io/filters.h"

#include <limits.h>

typedef enum { GOES_ON, MEMBER_ENDS, DAMAGED } outcome;

#ifdef CN_HAVE_ISAL
#include <isa-l/igzip_lib.h>

typedef struct inflate_state inflater;

static bool start_member(inflater *state) {
  isal_inflate_init(state);
  state->crc_flag = ISAL_GZIP;
  return true;
}

static outcome run(inflater *state) {
  if (isal_inflate(state) != ISAL_DECOMP_OK)
    return DAMAGED;
  return state->block_state == ISAL_BLOCK_FINISH ? MEMBER_ENDS : GOES_ON;
}

static void release(inflater *state) {
  (void)state;
}
#else
#include <zlib.h>

typedef z_stream inflater;

static bool start_member(inflater *state) {
  return (state->state ? inflateReset(state) : inflateInit2(state, 16 + MAX_WBITS)) == Z_OK;
}

static outcome run(inflater *state) {
  int code = inflate(state, Z_NO_FLUSH);
  if (code == Z_STREAM_END)
    return MEMBER_ENDS;
  return code == Z_OK || code == Z_BUF_ERROR ? GOES_ON : DAMAGED;
}

static void release(inflater *state) {
  inflateEnd(state);
}
#endif

typedef struct {
  cn_stream *input;
  bool in_member;
  inflater state;
} gzip;

// Enough to hold a member's header whole: ISA-L cannot resume inside one.
enum { HEADER_BYTES = 1 << 17 };

static cn_status read_gzip(cn_job *job, void *state, char *data, size_t size, size_t *got) {
  gzip *self = state;
  const char *name = self->input->name;
  for (*got = 0; *got == 0;) {
    cn_span input;
    CN_TRY(cn_stream_peek(job, self->input, self->in_member ? 1 : HEADER_BYTES, &input));
    if (!self->in_member) {
      if (input.size == 0)
        return CN_OK;
      if (input.data[0] == 0) { // tapes and some tools pad the end with zeros
        cn_stream_skip(self->input, 1);
        continue;
      }
      if (!start_member(&self->state))
        return CN_FAIL(job, "out of memory while reading %s", name);
    }
    self->state.next_in = (unsigned char *)input.data;
    self->state.avail_in = (unsigned)input.size;
    self->state.next_out = (unsigned char *)data;
    self->state.avail_out = (unsigned)CN_MIN(size, INT_MAX);
    outcome result = run(&self->state);
    cn_stream_skip(self->input, input.size - self->state.avail_in);
    *got = (size_t)((char *)self->state.next_out - data);
    self->in_member = result == GOES_ON;
    if (result == DAMAGED)
      return CN_FAIL(job, "%s: the gzip data is damaged; get the file again", name);
    if (self->in_member && *got == 0 && input.size == 0)
      return CN_FAIL(job, "%s: the gzip data is cut short; get the file again", name);
  }
  return CN_OK;
}

static void close_gzip(void *state) {
  gzip *self = state;
  release(&self->state);
  free(self);
}

cn_status cn_push_gzip(cn_job *job, cn_stream **stream) {
  gzip *self = cn_alloc(job, 1, sizeof *self);
  if (!self)
    return CN_FAILED;
  self->input = *stream;
  return cn_stream_push(job, self->input->name, (cn_source){self, read_gzip, close_gzip}, stream);
}
