#include "net/checksum.h"

#include "io/file.h"
#include "net/check.h"

#include <string.h>
#include <unistd.h>

static cn_status hash_content(cn_job *job, int descriptor, const char *path, cn_check *check) {
  static const cn_remote any = {.algorithm = "SHA-256"};
  CN_TRY(cn_check_start(job, &any, check));
  for (size_t got = 1; got;) {
    char data[1 << 16];
    CN_TRY(cn_file_read(job, descriptor, path, data, sizeof data, &got));
    CN_TRY(cn_check_add(job, check, data, got));
  }
  return CN_OK;
}

cn_status cn_checksum_files(cn_job *job, const char *const *paths, size_t count,
                            cn_checksum *checksums) {
  size_t done = 0;
#pragma omp parallel for schedule(dynamic) num_threads(job->threads) if (count > 1)
  for (size_t i = 0; i < count; i++) {
    int descriptor;
    if (cn_poll(job) != CN_OK || cn_file_open(job, paths[i], &descriptor) != CN_OK)
      continue;
    cn_check check = {0};
    hash_content(job, descriptor, paths[i], &check);
    memcpy(checksums[i].text, check.text, sizeof checksums[i].text);
    cn_check_free(&check);
    close(descriptor);
#pragma omp critical(checksum_progress)
    cn_report(job, (cn_progress){.stage = "checksums",
                                 .unit = "files",
                                 .done = (double)++done,
                                 .total = (double)count});
  }
  return cn_poll(job);
}
