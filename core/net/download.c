#include "net/download.h"

#include "io/file.h"
#include "io/guard.h"
#include "net/http.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STEP = 1 << 18, NAME_BYTES = PATH_MAX + 16 };

typedef struct {
  const cn_remote *remote;
  const char *path;
  char part[NAME_BYTES];    // the bytes so far
  char version[NAME_BYTES]; // the version of the file that they are from
  int descriptor;           // of `part`, locked
  cn_http http;
  cn_check check;
  char data[STEP];
} download;

// Two processes that want one file take turns. Some network file systems have no locks.
static cn_status open_part(cn_job *job, download *self) {
  self->descriptor = open(self->part, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (self->descriptor < 0)
    return cn_fail_errno(job, "cannot write", self->part);
  while (flock(self->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    CN_TRY(cn_pause(job, 0.1));
  return CN_OK;
}

static bool read_version(const download *self, cn_file_version *version) {
  FILE *file = fopen(self->version, "rbe");
  bool whole = file && fread(version, sizeof *version, 1, file) == 1;
  if (file)
    fclose(file);
  return whole;
}

static cn_status write_version(cn_job *job, const download *self) {
  FILE *file = fopen(self->version, "wbe");
  bool whole = file && fwrite(&self->http.version, sizeof self->http.version, 1, file) == 1;
  if (!file || fclose(file) != 0 || !whole)
    return cn_fail_errno(job, "cannot write", self->version);
  return CN_OK;
}

static cn_status check_kept(cn_job *job, download *self, uint64_t kept) {
  while (self->check.bytes < kept) {
    size_t got;
    CN_TRY(cn_file_read(job, self->descriptor, self->part, self->data,
                        CN_MIN(STEP, kept - self->check.bytes), &got));
    if (got == 0)
      return CN_FAIL(job, "%s shrank while it was read", self->part);
    CN_TRY(cn_check_add(job, &self->check, self->data, got));
  }
  return CN_OK;
}

// How much of an earlier download can stay: none if the server now has another version. The last
// byte never does, because a server refuses a request for nothing.
static cn_status find_kept(cn_job *job, download *self, uint64_t *kept) {
  struct stat part;
  cn_file_version earlier;
  *kept = 0;
  if (fstat(self->descriptor, &part) != 0 || part.st_size == 0 || !read_version(self, &earlier))
    return CN_OK;
  size_t got;
  CN_TRY(cn_http_read(job, &self->http, self->data, 1, &got));
  bool comparable = earlier.bytes >= 0 || earlier.modified >= 0;
  if (self->remote->checksum ||
      (comparable && memcmp(&earlier, &self->http.version, sizeof earlier) == 0))
    *kept = (uint64_t)part.st_size - 1;
  return CN_OK;
}

static cn_status copy(cn_job *job, download *self, uint64_t kept) {
  self->http.position = kept;
  for (bool first = true;; first = false) {
    size_t got;
    CN_TRY(cn_http_read(job, &self->http, self->data, STEP, &got));
    CN_TRY(cn_check_add(job, &self->check, self->data, got));
    if (got == 0)
      return CN_OK;
    double total = (double)CN_MAX(self->http.version.bytes, (int64_t)self->remote->bytes);
    if (first) {
      CN_TRY(cn_file_check_space(job, self->descriptor, self->path, total - (double)kept));
      CN_TRY(write_version(job, self));
    }
    CN_TRY(cn_file_write(job, self->descriptor, self->part, self->data, got));
    cn_report(job, (cn_progress){.stage = "downloading",
                                 .unit = "bytes",
                                 .done = (double)self->check.bytes,
                                 .total = total});
  }
}

static cn_status complete(cn_job *job, download *self) {
  uint64_t kept;
  CN_TRY(open_part(job, self));
  if (access(self->path, F_OK) == 0)
    return CN_OK;
  CN_TRY(cn_check_start(job, self->remote, &self->check));
  CN_TRY(find_kept(job, self, &kept));
  cn_http_close(&self->http);
  CN_TRY(check_kept(job, self, kept));
  if (ftruncate(self->descriptor, (off_t)kept) != 0)
    return cn_fail_errno(job, "cannot write", self->part);
  CN_TRY(copy(job, self, kept));
  if (fsync(self->descriptor) != 0 || rename(self->part, self->path) != 0)
    return cn_fail_errno(job, "cannot write", self->path);
  return CN_OK;
}

cn_status cn_download(cn_job *job, const cn_remote *remote, const char *path,
                      char checksum[CN_CHECKSUM_TEXT]) {
  CN_TRY(cn_guard_check(job, path, CN_WRITE));
  download *self = cn_alloc(job, 1, sizeof *self);
  if (!self)
    return CN_FAILED;
  self->remote = self->http.remote = remote;
  self->path = path;
  snprintf(self->part, NAME_BYTES, "%s.part", path);
  snprintf(self->version, NAME_BYTES, "%s.part.version", path);
  cn_status status = complete(job, self);
  memcpy(checksum, self->check.text, CN_CHECKSUM_TEXT);
  if (status == CN_OK || self->check.wrong || lseek(self->descriptor, 0, SEEK_END) == 0) {
    unlink(self->part);
    unlink(self->version);
  }
  if (self->descriptor >= 0)
    close(self->descriptor);
  cn_http_close(&self->http);
  cn_check_free(&self->check);
  free(self);
  return status;
}
