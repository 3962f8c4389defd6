// A remote file as one unbroken run of bytes, over as many requests as that takes. After a dropped
// connection, a stall or a passing error it waits, longer each time, and goes on where it was.
#pragma once

#include "net/request.h"

// Set `remote`, and `position` to start inside the file; the rest is zeros.
typedef struct {
  const cn_remote *remote;
  uint64_t position;       // of the next byte to give
  cn_file_version version; // known once bytes have come
  bool versioned, no_ranges;
  cn_request *request;
  uint64_t received;      // the position of the request's next byte
  int failures, refusals; // since bytes last came
} cn_http;

// Gives up to `size` bytes; `*got` is 0 only at the end.
cn_status cn_http_read(cn_job *job, cn_http *self, char *data, size_t size, size_t *got);
void cn_http_close(cn_http *self);

// Waits, unless the job ends first.
cn_status cn_pause(cn_job *job, double seconds);
