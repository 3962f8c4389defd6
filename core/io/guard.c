#include "io/guard.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define REFUSAL "a replayed recipe may not %s%s (--trust lifts the guards)"

static pthread_once_t once = PTHREAD_ONCE_INIT;
static bool active;
static void *entries; // a search tree of the policy's entries, kept until the process ends

static int compare(const void *a, const void *b) {
  return strcmp(a, b);
}

// A policy that cannot be read allows nothing.
static void read_policy(void) {
  const char *path = getenv("CONNOTE_GUARD");
  active = path != NULL;
  FILE *file = active ? fopen(path, "re") : NULL;
  if (!file)
    return;
  char *entry = NULL;
  for (size_t size = 0; getdelim(&entry, &size, '\0', file) > 0; size = 0) {
    char **kept = (char **)tsearch(entry, &entries, compare);
    if (!kept || *kept != entry)
      free(entry);
    entry = NULL;
  }
  free(entry);
  fclose(file);
}

bool cn_guard_active(void) {
  pthread_once(&once, read_policy);
  return active;
}

// Resolves the longest start of `path` that exists; `*whole` says whether that is all of it. Fails
// if the rest could lead elsewhere: through a dangling link, or by "..".
static bool resolve(const char *path, char resolved[PATH_MAX], bool *whole) {
  char start[PATH_MAX];
  if (snprintf(start, sizeof start, "%s%s", *path == '/' ? "/." : "./", path) >= PATH_MAX)
    return false;
  for (*whole = true; !realpath(start, resolved); *whole = false) {
    struct stat link;
    char *slash = strrchr(start, '/');
    if (errno != ENOENT || !slash || strcmp(slash, "/..") == 0 ||
        (lstat(start, &link) == 0 && S_ISLNK(link.st_mode)))
      return false;
    *slash = '\0';
  }
  return true;
}

// `entry` is a spare byte and then a path.
static bool listed(char *entry, char letter) {
  *entry = letter;
  return tfind(entry, &entries, compare) != NULL;
}

bool cn_guard_allows(const char *path, cn_access access) {
  if (!cn_guard_active())
    return true;
  char entry[1 + PATH_MAX], *resolved = entry + 1;
  bool whole;
  if (strcmp(path, "-") == 0 || !resolve(path, resolved, &whole))
    return false;
  if (access == CN_READ && whole && listed(entry, 'f'))
    return true;
  for (char *slash; (slash = strrchr(resolved, '/')); *slash = '\0')
    if (listed(entry, 'w') || (access == CN_READ && listed(entry, 'r')))
      return true;
  return false;
}

cn_status cn_guard_check(cn_job *job, const char *path, cn_access access) {
  return cn_guard_allows(path, access)
             ? CN_OK
             : CN_FAIL(job, REFUSAL, access == CN_READ ? "read " : "write ", path);
}

cn_status cn_guard_forbid(cn_job *job, const char *action) {
  return cn_guard_active() ? CN_FAIL(job, REFUSAL, action, "") : CN_OK;
}
