// Downloads a file whose size and checksum are known.
#pragma once

#include "base/job.h"

typedef struct {
  const char *url;
  const char *sha256; // in hexadecimal
  uint64_t bytes;
} cn_download;

// The file appears at `path` only if it is whole and right.
cn_status cn_download_run(cn_job *job, const cn_download *download, const char *path);
