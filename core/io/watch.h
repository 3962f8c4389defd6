// Notes the paths that this process reads and writes, so that a cache can tell when a result that
// was made from them has gone stale.
#pragma once

#include "io/guard.h"

#include <sys/stat.h>

typedef struct {
  char *path;
  cn_access access;
  struct stat before; // all zeros if nothing was there
} cn_visit;

// Nothing is noted before this call, and everything after it, until the process ends.
void cn_watch_start(void);

// Safe in any thread.
cn_status cn_watch_note(cn_job *job, const char *path, cn_access access);

// The visit with this number, from 0, or NULL. It is valid until the next one is noted.
const cn_visit *cn_watch_visit(size_t index);

// Whether the path may no longer give what was read from it: it has changed, or is a pipe.
bool cn_visit_is_past(const cn_visit *visit);
