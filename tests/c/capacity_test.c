// The memory limit of control groups, read from a mock of their files.
#include "base/capacity.h"
#include "check.h"

#include <stdio.h>
#include <stdlib.h>

static double capacity_with(const char *membership) {
  char root[] = "/tmp/connote-groups-XXXXXX", line[1024], path[64];
  assert_non_null(mkdtemp(root));
  snprintf(line, sizeof line,
           "cd %s && mkdir -p slurm/job/step memory/slurm/job && printf '%s' >membership &&"
           "echo max >slurm/job/step/memory.max && echo 2000 >slurm/job/memory.max &&"
           "echo 9000 >slurm/memory.max && echo 3000 >memory/slurm/memory.limit_in_bytes &&"
           "echo 8000 >memory/memory.limit_in_bytes &&"
           "echo 9223372036854771712 >memory/slurm/job/memory.limit_in_bytes",
           root, membership);
  assert_int_equal(system(line), 0); // NOLINT(cert-env33-c)
  snprintf(path, sizeof path, "%s/membership", root);
  double capacity = cn_group_capacity(path, root);
  snprintf(line, sizeof line, "rm -r %s", root);
  assert_int_equal(system(line), 0); // NOLINT(cert-env33-c)
  return capacity;
}

static void the_lowest_limit_of_any_ancestor_counts(void **state) {
  (void)state;
  assert_near(capacity_with("0::/slurm/job/step\n"), 2000, 0);
  assert_near(capacity_with("5:cpu:/other\n4:memory:/slurm/job\n0::/\n"), 3000, 0);
  // A container sees its own group at the root, under the name that it has outside.
  assert_near(capacity_with("4:memory:/docker/1f\n"), 8000, 0);
  assert_true(isinf(capacity_with("0::/\n")));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_lowest_limit_of_any_ancestor_counts)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
