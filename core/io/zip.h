// The files of a zip archive on disk, one at a time. io/reader.h reads them all as one text.
#pragma once

#include "io/stream.h"

// Appends the name of each file to `names`, with a NUL after it. For a file that is no zip archive
// it appends nothing.
cn_status cn_zip_list(cn_job *job, const char *path, cn_buffer *names);

// Reads one of those files, as cn_reader_open would.
cn_status cn_zip_open(cn_job *job, const char *path, const char *member, const char *encoding,
                      cn_stream **stream);
