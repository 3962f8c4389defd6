// The one way to read input: plain, gzip, bz2, xz, zstd or zip, told apart by content, with a
// leading byte-order mark removed. `encoding` is an iconv name, or NULL to leave the bytes as they
// are. Close the result with cn_stream_close; after a failure it is NULL.
#pragma once

#include "io/stream.h"

// Reads a file or a pipe; "-" is standard input.
cn_status cn_reader_open(cn_job *job, const char *path, const char *encoding, cn_stream **stream);

// Reads from any other source, and owns it even after a failure.
cn_status cn_reader_wrap(cn_job *job, const char *name, cn_source source, const char *encoding,
                         cn_stream **stream);

// Appends the rest of a stream to `content`, refusing more than `limit` bytes.
cn_status cn_reader_drain(cn_job *job, cn_stream *stream, size_t limit, cn_buffer *content);

// The same for the whole content of a file.
cn_status cn_reader_slurp(cn_job *job, const char *path, const char *encoding, size_t limit,
                          cn_buffer *content);
