// bz2, xz, zstd and zip, through libarchive.
#include "io/filters.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

typedef struct {
  cn_stream *input;
  cn_job *job; // of the read in progress, for `supply`
  struct archive *archive;
  bool opened, in_member;
  size_t members;
} unpacker;

static la_ssize_t supply(struct archive *archive, void *state, const void **data) {
  (void)archive;
  unpacker *self = state;
  cn_span input;
  if (cn_stream_peek(self->job, self->input, 1, &input) != CN_OK)
    return -1;
  cn_stream_skip(self->input, input.size);
  *data = input.data;
  return (la_ssize_t)input.size;
}

static cn_status fail(cn_job *job, unpacker *self) {
  const char *reason = archive_error_string(self->archive);
  return CN_FAIL(job, "%s is damaged or cut short (%s); get the file again", self->input->name,
                 reason ? reason : "no more data");
}

// Folders, and the hidden files that macOS adds to an archive, hold nothing of the user's.
static bool holds_content(struct archive_entry *entry) {
  const char *path = archive_entry_pathname(entry);
  const char *slash = path ? strrchr(path, '/') : NULL;
  const char *name = slash ? slash + 1 : path;
  return archive_entry_filetype(entry) == AE_IFREG && !(name && name[0] == '.');
}

static cn_status read_members(cn_job *job, void *state, char *data, size_t size, size_t *got) {
  unpacker *self = state;
  self->job = job;
  if (!self->opened && archive_read_open(self->archive, self, NULL, supply, NULL) != ARCHIVE_OK)
    return fail(job, self);
  self->opened = true;
  for (*got = 0; *got == 0;) {
    if (self->in_member) {
      la_ssize_t count = archive_read_data(self->archive, data, size);
      if (count < 0)
        return fail(job, self);
      *got = (size_t)count;
      self->in_member = count > 0;
      continue;
    }
    struct archive_entry *entry;
    int code = archive_read_next_header(self->archive, &entry);
    if (code == ARCHIVE_EOF)
      return CN_OK;
    if (code < ARCHIVE_WARN) // a warning is a member's name that the locale cannot spell
      return fail(job, self);
    self->in_member = holds_content(entry);
    if (self->in_member && self->members++)
      data[(*got)++] = '\n';
  }
  return CN_OK;
}

static void close_unpacker(void *state) {
  unpacker *self = state;
  archive_read_free(self->archive);
  free(self);
}

static cn_status push(cn_job *job, cn_stream **stream, void (*support)(struct archive *)) {
  unpacker *self = cn_alloc(job, 1, sizeof *self);
  if (!self)
    return CN_FAILED;
  *self = (unpacker){.input = *stream, .archive = archive_read_new()};
  CN_TRY(cn_stream_push(job, self->input->name, (cn_source){self, read_members, close_unpacker},
                        stream));
  if (!self->archive)
    return CN_FAIL(job, "out of memory while reading %s", self->input->name);
  support(self->archive);
  return CN_OK;
}

static void support_compression(struct archive *archive) {
  archive_read_support_filter_bzip2(archive);
  archive_read_support_filter_xz(archive);
  archive_read_support_filter_zstd(archive);
  archive_read_support_format_raw(archive);
  archive_read_support_format_empty(archive);
}

static void support_zip(struct archive *archive) {
  archive_read_support_format_zip_streamable(archive);
}

cn_status cn_push_compressed(cn_job *job, cn_stream **stream) {
  return push(job, stream, support_compression);
}

cn_status cn_push_zip(cn_job *job, cn_stream **stream) {
  return push(job, stream, support_zip);
}
