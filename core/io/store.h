// The container of every file that is ours: named, checksummed sections that are used mapped.
//
//   header     "CONNOTE\0", the kind (16 bytes), the kind's format version (64 bits)
//   sections   each at a multiple of 64 bytes
//   directory  for each section its name (16 bytes), offset, size and XXH3-64 checksum
//   footer     the number of sections, and the XXH3-64 checksum of the directory
//
// Numbers are little-endian, and names are padded with zeros.
#pragma once

#include "io/stream.h"

typedef struct {
  const char *name; // "model"
  uint64_t version; // the one that is written, and the newest that can be read
} cn_store_kind;

typedef struct {
  char name[16];
  uint64_t offset, size, checksum;
} cn_store_entry;

// An open store; all zeros is a closed one.
typedef struct {
  cn_span mapping;
  char *path;
  uint64_t version;
  const cn_store_entry *entries;
  size_t count;
  uint64_t checksum; // of the directory, when it was opened
  bool verified;     // for its user to note that it has been checked
} cn_store;

// Whether a file that starts with `head` is a store.
bool cn_store_recognise(cn_span head);

// Checks the header and the directory, and reads no section. Close it even after a failure.
cn_status cn_store_open(cn_job *job, const char *path, cn_store_kind kind, cn_store *store);
void cn_store_close(cn_store *store);

// False once another program has cut the file short or copied another over it. It costs one read.
bool cn_store_is_intact(const cn_store *store);

// Reads every section and compares it with its checksum.
cn_status cn_store_verify(cn_job *job, const cn_store *store);
cn_status cn_store_verify_section(cn_job *job, const cn_store *store, const char *name);

// Like cn_store_open for a store that cannot be mapped where it is: it maps a scratch copy.
cn_status cn_store_read(cn_job *job, cn_stream *stream, cn_store_kind kind, cn_store *store);

// A section's bytes; `data` is NULL when there is no such section.
cn_span cn_store_section(const cn_store *store, const char *name);

// A section that must hold exactly `count` items. NULL, with an error in the job, if it does not.
const void *cn_store_array(cn_job *job, const cn_store *store, const char *name, size_t count,
                           size_t size);

cn_status cn_store_fail_damaged(cn_job *job, const cn_store *store);

typedef struct cn_store_writer cn_store_writer;

// A NULL `path` makes a store that lasts only while it is open.
cn_status cn_store_create(cn_job *job, const char *path, cn_store_kind kind,
                          cn_store_writer **writer);

// Adds bytes to the section `name`, which starts here unless it was also the last one written.
cn_status cn_store_put(cn_job *job, cn_store_writer *writer, const char *name, const void *data,
                       size_t size);

// Ends the write as cn_writer_close does, and opens the result in `store` unless that is NULL.
cn_status cn_store_finish(cn_job *job, cn_store_writer *writer, cn_status status, cn_store *store);

// Writes an open store to `path`, byte for byte.
cn_status cn_store_copy(cn_job *job, const cn_store *store, const char *path);
