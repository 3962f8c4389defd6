// Confines a process that runs somebody else's recipe to the paths that its policy lists.
//
// The variable CONNOTE_GUARD names the policy's file. Lua cannot change the environment, so the
// guard cannot be lifted, and it binds child processes too. The file is a run of entries, each a
// letter, a path without links, and a NUL:
//
//   f  this file or folder may be read, but not what the folder holds
//   r  it may be read to any depth
//   w  it may be read and written to any depth
#pragma once

#include "base/job.h"

typedef enum { CN_READ, CN_WRITE } cn_access;

bool cn_guard_active(void);

// Whether the place that `path` leads to, through any links, is open. Always, without a guard.
bool cn_guard_allows(const char *path, cn_access access);

// The same, as an error.
cn_status cn_guard_check(cn_job *job, const char *path, cn_access access);

// Under a guard, fails with "a replayed recipe may not <action>".
cn_status cn_guard_forbid(cn_job *job, const char *action);
