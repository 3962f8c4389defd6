#include "io/file.h"

#include "io/guard.h"
#include "io/mapped.h"
#include "io/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100, WRITE_STEP = 16 << 20 };

cn_status cn_file_open(cn_job *job, const char *path, int *descriptor) {
  *descriptor = -1;
  CN_TRY(cn_guard_check(job, path, CN_READ));
  CN_TRY(cn_watch_note(job, path, CN_READ));
  // Without O_NONBLOCK, opening a named pipe would wait for its writer beyond Ctrl-C's reach.
  *descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                       : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  return *descriptor < 0 ? cn_fail_errno(job, "cannot open", path) : CN_OK;
}

const char *cn_file_scratch_name(void) {
  return "a scratch file (set TMPDIR to move it)";
}

cn_status cn_file_scratch(cn_job *job, int *descriptor) {
  const char *folder = getenv("TMPDIR");
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/connote-XXXXXX", folder && *folder ? folder : "/var/tmp");
  *descriptor = mkostemp(path, O_CLOEXEC);
  if (*descriptor < 0)
    return cn_fail_errno(job, "cannot create", cn_file_scratch_name());
  unlink(path);
  return CN_OK;
}

cn_status cn_file_read(cn_job *job, int descriptor, const char *path, void *data, size_t size,
                       size_t *got) {
  for (;;) {
    CN_TRY(cn_poll(job));
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    if (poll(&input, 1, POLL_MILLISECONDS) <= 0)
      continue;
    ssize_t count = read(descriptor, data, size);
    if (count >= 0) {
      *got = (size_t)count;
      return CN_OK;
    }
    if (errno != EINTR && errno != EAGAIN)
      return cn_fail_errno(job, "cannot read", path);
  }
}

cn_status cn_file_write(cn_job *job, int descriptor, const char *path, const void *data,
                        size_t size) {
  for (size_t done = 0; done < size;) {
    CN_TRY(cn_poll(job));
    ssize_t count = write(descriptor, (const char *)data + done, CN_MIN(size - done, WRITE_STEP));
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      return cn_fail_errno(job, "cannot write", path);
  }
  return CN_OK;
}

cn_status cn_file_map(cn_job *job, int descriptor, const char *path, cn_span *mapping) {
  struct stat file;
  *mapping = (cn_span){0};
  if (fstat(descriptor, &file) != 0)
    return cn_fail_errno(job, "cannot read", path);
  if (file.st_size == 0)
    return CN_OK;
  void *data = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_SHARED, descriptor, 0);
  if (data == MAP_FAILED)
    return cn_fail_errno(job, "cannot map", path);
  *mapping = (cn_span){data, (size_t)file.st_size};
  cn_status status = cn_mapped_add(job, *mapping);
  if (status != CN_OK)
    cn_file_unmap(mapping);
  return status;
}

void cn_file_unmap(cn_span *mapping) {
  if (mapping->data) {
    cn_mapped_remove(*mapping);
    munmap((void *)mapping->data, mapping->size);
  }
  *mapping = (cn_span){0};
}

cn_status cn_file_check_space(cn_job *job, int descriptor, const char *path, double bytes) {
  struct statvfs disk;
  if (fstatvfs(descriptor, &disk) != 0 || disk.f_blocks == 0) // some file systems do not say
    return CN_OK;
  double room = (double)disk.f_bavail * (double)disk.f_frsize;
  if (bytes <= room)
    return CN_OK;
  return CN_FAIL(job,
                 "there is too little disk space for %s: %.1f MB is needed, and %.1f MB is free",
                 path, bytes / 1e6, room / 1e6);
}

cn_status cn_file_sync(cn_job *job, const char *path) {
  int descriptor;
  CN_TRY(cn_file_open(job, path, &descriptor));
  bool safe = fsync(descriptor) == 0 || errno == EINVAL; // a pipe or a device has nothing to keep
  cn_status status = safe ? CN_OK : cn_fail_errno(job, "cannot write", path);
  close(descriptor);
  return status;
}

void cn_file_release_pages(cn_span mapping) {
  madvise((void *)mapping.data, mapping.size, MADV_DONTNEED);
}
