// The body of an HTTP or HTTPS address as a source of bytes, for cn_reader_wrap or cn_download.
#pragma once

#include "io/stream.h"

// Starts a request and follows its redirects. A refused connection, an error status, a stall or a
// body cut short fails a later read. The caller closes `*source`, unless this fails.
cn_status cn_http_open(cn_job *job, const char *url, cn_source *source);
