#include "io/store.h"

#include "base/digest.h"
#include "io/file.h"
#include "io/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "stores are mapped, and little-endian");

enum { ALIGNMENT = 64, MOST_SECTIONS = 32, READ_STEP = 16 << 20 };

static const char MAGIC[8] = "CONNOTE";

typedef struct {
  char magic[8];
  char kind[16];
  uint64_t version;
} header;

typedef struct {
  uint64_t count, checksum;
} footer;

bool cn_store_recognise(cn_span head) {
  return head.size >= sizeof MAGIC && memcmp(head.data, MAGIC, sizeof MAGIC) == 0;
}

cn_status cn_store_fail_damaged(cn_job *job, const cn_store *store) {
  return CN_FAIL(job, "%s is damaged or cut short; copy or make it again", store->path);
}

static cn_status read_header(cn_job *job, cn_store_kind kind, cn_store *store) {
  if (!cn_store_recognise(store->mapping))
    return CN_FAIL(job, "%s is not a %s file saved by connote", store->path, kind.name);
  if (store->mapping.size < sizeof(header) + sizeof(footer))
    return cn_store_fail_damaged(job, store);
  const header *head = (const header *)store->mapping.data;
  if (strncmp(head->kind, kind.name, sizeof head->kind) != 0)
    return CN_FAIL(job, "%s is a %.16s file, not a %s file", store->path, head->kind, kind.name);
  if (head->version > kind.version)
    return CN_FAIL(job,
                   "%s has format version %" PRIu64 " and this connote reads up to %" PRIu64
                   "; upgrade connote",
                   store->path, head->version, kind.version);
  store->version = head->version;
  return CN_OK;
}

static cn_status read_directory(cn_job *job, cn_store *store) {
  size_t end = store->mapping.size - sizeof(footer);
  if (end % sizeof(uint64_t))
    return cn_store_fail_damaged(job, store);
  const footer *foot = (const footer *)(store->mapping.data + end);
  if (foot->count > end / sizeof(cn_store_entry))
    return cn_store_fail_damaged(job, store);
  size_t start = end - foot->count * sizeof(cn_store_entry);
  if (XXH3_64bits(store->mapping.data + start, end - start) != foot->checksum)
    return cn_store_fail_damaged(job, store);
  store->entries = (const cn_store_entry *)(store->mapping.data + start);
  store->count = foot->count;
  store->checksum = foot->checksum;
  for (size_t i = 0; i < store->count; i++) {
    const cn_store_entry *entry = &store->entries[i];
    if (entry->offset % ALIGNMENT || entry->offset > start || entry->size > start - entry->offset)
      return cn_store_fail_damaged(job, store);
  }
  return CN_OK;
}

// Makes a store of the mapping that `store` holds.
static cn_status read_store(cn_job *job, const char *path, cn_store_kind kind, cn_store *store) {
  store->path = strdup(path);
  if (!store->path)
    return cn_fail_errno(job, "cannot open", path);
  CN_TRY(read_header(job, kind, store));
  return read_directory(job, store);
}

cn_status cn_store_open(cn_job *job, const char *path, cn_store_kind kind, cn_store *store) {
  int descriptor;
  CN_TRY(cn_file_open(job, path, &descriptor));
  cn_status status = cn_file_map(job, descriptor, path, &store->mapping);
  close(descriptor);
  return status == CN_OK ? read_store(job, path, kind, store) : status;
}

bool cn_store_is_intact(const cn_store *store) {
  if (!store->entries)
    return true;
  const volatile footer *foot = (const footer *)(store->entries + store->count);
  return foot->checksum == store->checksum;
}

void cn_store_close(cn_store *store) {
  cn_file_unmap(&store->mapping);
  free(store->path);
  *store = (cn_store){0};
}

static cn_status copy_stream(cn_job *job, cn_stream *stream, cn_writer *copy, cn_span *mapping) {
  for (;;) {
    cn_span ahead;
    CN_TRY(cn_stream_peek(job, stream, 1, &ahead));
    if (ahead.size == 0)
      return cn_writer_map(job, copy, mapping);
    CN_TRY(cn_writer_put(job, copy, ahead.data, ahead.size));
    cn_stream_skip(stream, ahead.size);
  }
}

cn_status cn_store_read(cn_job *job, cn_stream *stream, cn_store_kind kind, cn_store *store) {
  cn_writer *copy;
  CN_TRY(cn_writer_open(job, NULL, &copy));
  CN_TRY(cn_writer_close(job, copy, copy_stream(job, stream, copy, &store->mapping)));
  return read_store(job, stream->name, kind, store);
}

static cn_status verify_entry(cn_job *job, const cn_store *store, const cn_store_entry *entry) {
  cn_digest sum;
  cn_digest_start(&sum);
  for (size_t at = 0; at < entry->size; at += READ_STEP) {
    CN_TRY(cn_poll(job));
    XXH3_64bits_update(&sum, store->mapping.data + entry->offset + at,
                       CN_MIN(entry->size - at, READ_STEP));
    if (entry->size > READ_STEP)
      cn_file_release_pages(store->mapping);
  }
  return XXH3_64bits_digest(&sum) == entry->checksum ? CN_OK : cn_store_fail_damaged(job, store);
}

cn_status cn_store_verify(cn_job *job, const cn_store *store) {
  for (size_t i = 0; i < store->count; i++)
    CN_TRY(verify_entry(job, store, &store->entries[i]));
  return CN_OK;
}

static const cn_store_entry *find_entry(const cn_store *store, const char *name) {
  for (size_t i = 0; i < store->count; i++)
    if (strncmp(store->entries[i].name, name, sizeof store->entries[i].name) == 0)
      return &store->entries[i];
  return NULL;
}

cn_status cn_store_verify_section(cn_job *job, const cn_store *store, const char *name) {
  const cn_store_entry *entry = find_entry(store, name);
  return entry ? verify_entry(job, store, entry) : CN_OK;
}

cn_span cn_store_section(const cn_store *store, const char *name) {
  const cn_store_entry *entry = find_entry(store, name);
  return entry ? (cn_span){store->mapping.data + entry->offset, entry->size} : (cn_span){0};
}

const void *cn_store_array(cn_job *job, const cn_store *store, const char *name, size_t count,
                           size_t size) {
  cn_span section = cn_store_section(store, name);
  if (section.data && section.size % size == 0 && section.size / size == count)
    return section.data;
  cn_store_fail_damaged(job, store);
  return NULL;
}

struct cn_store_writer {
  cn_digest sum; // of the last section
  cn_writer *file;
  const char *path;
  cn_store_kind kind;
  cn_store_entry entries[MOST_SECTIONS];
  size_t count;
};

cn_status cn_store_create(cn_job *job, const char *path, cn_store_kind kind,
                          cn_store_writer **writer) {
  cn_store_writer *self = *writer = cn_alloc_large(job, 1, sizeof *self);
  if (!self)
    return CN_FAILED;
  *self = (cn_store_writer){.path = path ? path : cn_file_scratch_name(), .kind = kind};
  header head = {.version = kind.version};
  memcpy(head.magic, MAGIC, sizeof MAGIC);
  snprintf(head.kind, sizeof head.kind, "%s", kind.name);
  cn_status status = cn_writer_open(job, path, &self->file);
  if (status == CN_OK)
    status = cn_writer_put(job, self->file, &head, sizeof head);
  if (status != CN_OK) {
    cn_store_finish(job, self, status, NULL);
    *writer = NULL;
  }
  return status;
}

static cn_status end_section(cn_job *job, cn_store_writer *writer) {
  static const char zeros[ALIGNMENT];
  if (writer->count)
    writer->entries[writer->count - 1].checksum = XXH3_64bits_digest(&writer->sum);
  return cn_writer_put(job, writer->file, zeros, -cn_writer_size(writer->file) % ALIGNMENT);
}

cn_status cn_store_put(cn_job *job, cn_store_writer *writer, const char *name, const void *data,
                       size_t size) {
  if (writer->count == 0 || strcmp(writer->entries[writer->count - 1].name, name) != 0) {
    if (writer->count == MOST_SECTIONS)
      return CN_FAIL(job, "%s would have too many sections", writer->path);
    CN_TRY(end_section(job, writer));
    cn_store_entry *entry = &writer->entries[writer->count++];
    snprintf(entry->name, sizeof entry->name, "%s", name);
    entry->offset = cn_writer_size(writer->file);
    cn_digest_start(&writer->sum);
  }
  writer->entries[writer->count - 1].size += size;
  XXH3_64bits_update(&writer->sum, data, size);
  return cn_writer_put(job, writer->file, data, size);
}

static cn_status write_directory(cn_job *job, cn_store_writer *writer, cn_store *store) {
  CN_TRY(end_section(job, writer));
  size_t size = writer->count * sizeof *writer->entries;
  footer foot = {writer->count, XXH3_64bits(writer->entries, size)};
  CN_TRY(cn_writer_put(job, writer->file, writer->entries, size));
  CN_TRY(cn_writer_put(job, writer->file, &foot, sizeof foot));
  if (!store)
    return CN_OK;
  CN_TRY(cn_writer_map(job, writer->file, &store->mapping));
  return read_store(job, writer->path, writer->kind, store);
}

cn_status cn_store_finish(cn_job *job, cn_store_writer *writer, cn_status status, cn_store *store) {
  if (!writer)
    return status;
  if (status == CN_OK)
    status = write_directory(job, writer, store);
  status = cn_writer_close(job, writer->file, status);
  free(writer);
  return status;
}

cn_status cn_store_copy(cn_job *job, const cn_store *store, const char *path) {
  cn_writer *writer;
  CN_TRY(cn_writer_open(job, path, &writer));
  cn_status status = CN_OK;
  cn_span all = store->mapping;
  for (size_t at = 0; status == CN_OK && at < all.size; at += READ_STEP) {
    status = cn_writer_put(job, writer, all.data + at, CN_MIN(all.size - at, READ_STEP));
    cn_file_release_pages(all);
  }
  return cn_writer_close(job, writer, status);
}
