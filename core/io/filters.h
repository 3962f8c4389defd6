// The layers that io/reader.c stacks. Each puts one stream on top of `*stream`.
#pragma once

#include "io/stream.h"

// gzip, with any number of members, each checked against its CRC.
cn_status cn_push_gzip(cn_job *job, cn_stream **stream);

// bz2, with any number of streams, on all threads unless the caller is one of several already.
cn_status cn_push_bzip2(cn_job *job, cn_stream **stream);

// xz or zstd, with any number of streams.
cn_status cn_push_compressed(cn_job *job, cn_stream **stream);

// The files of a zip archive in order, with a newline between one and the next.
cn_status cn_push_zip(cn_job *job, cn_stream **stream);

// Text in `encoding`, as iconv names it, turned into UTF-8.
cn_status cn_push_encoding(cn_job *job, const char *encoding, cn_stream **stream);
