// Files by descriptor. Every path that the core reads is opened here, and every path that it writes
// in io/writer.h. Both ask io/guard.h first, as must any other code that takes a path from Lua.
#pragma once

#include "base/memory.h"

// Opens `path` for reading; "-" is standard input. The caller closes `*descriptor`.
cn_status cn_file_open(cn_job *job, const char *path, int *descriptor);

// Opens a nameless file in $TMPDIR, or else /var/tmp, which is on disk even where /tmp is in
// memory.
cn_status cn_file_scratch(cn_job *job, int *descriptor);

// What to call a scratch file in a message.
const char *cn_file_scratch_name(void);

// Reads up to `size` bytes; `*got` is 0 only at the end. A silent pipe can be interrupted.
cn_status cn_file_read(cn_job *job, int descriptor, const char *path, void *data, size_t size,
                       size_t *got);

cn_status cn_file_write(cn_job *job, int descriptor, const char *path, const void *data,
                        size_t size);

// Maps the whole file for reading. The mapping outlives the descriptor.
cn_status cn_file_map(cn_job *job, int descriptor, const char *path, cn_span *mapping);
void cn_file_unmap(cn_span *mapping);

// Fails if the disk that holds the descriptor's file or folder has less than `bytes` free.
cn_status cn_file_check_space(cn_job *job, int descriptor, const char *path, double bytes);

// Returns when the file or folder is on the disk itself.
cn_status cn_file_sync(cn_job *job, const char *path);

// Lets the system take back the pages of a mapping that have been read; they return when needed.
void cn_file_release_pages(cn_span mapping);
