#include "base/capacity.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static int sharers = 1;

void cn_capacity_share(int processes) {
  sharers = processes;
}

int cn_capacity_sharers(void) {
  return sharers;
}

static double limit_in(const char *path) {
  FILE *file = fopen(path, "re");
  if (!file)
    return INFINITY;
  char text[32];
  double limit = fgets(text, sizeof text, file) ? (double)strtoull(text, NULL, 10) : 0;
  fclose(file);
  return limit > 0 ? limit : INFINITY; // version 2 writes "max" for none
}

// Shortens `group` step by step, up to the root.
static double lowest_above(const char *root, const char *controller, char *group,
                           const char *name) {
  double limit = INFINITY;
  for (;;) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s/%s", root, controller, group, name);
    limit = fmin(limit, limit_in(path));
    char *slash = strrchr(group, '/');
    if (!slash)
      return limit;
    *slash = '\0';
  }
}

double cn_group_capacity(const char *membership, const char *root) {
  FILE *file = fopen(membership, "re");
  if (!file)
    return INFINITY;
  double limit = INFINITY;
  for (char line[PATH_MAX]; fgets(line, sizeof line, file);) { // "number:controllers:group"
    char *rest = line;
    strsep(&rest, ":");
    char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
    if (group && !*controllers)
      limit = fmin(limit, lowest_above(root, "", group, "memory.max"));
    else if (group && strstr(controllers, "memory"))
      limit = fmin(limit, lowest_above(root, controllers, group, "memory.limit_in_bytes"));
  }
  fclose(file);
  return limit;
}

double cn_capacity(void) {
  double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  double limit = fmin(machine, cn_group_capacity("/proc/self/cgroup", "/sys/fs/cgroup")) / sharers;
  struct rlimit address_space;
  if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY)
    limit = fmin(limit, (double)address_space.rlim_cur);
  return limit;
}
