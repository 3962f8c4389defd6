// SHA-256 of files, as sha256sum gives it. It stands here because libcrypto is loaded on demand.
#pragma once

#include "base/job.h"

typedef struct {
  char text[65]; // in hexadecimal
} cn_checksum;

// Fills `checksums[count]`, several files at a time.
cn_status cn_checksum_files(cn_job *job, const char *const *paths, size_t count,
                            cn_checksum *checksums);
