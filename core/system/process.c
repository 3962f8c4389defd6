#include "system/process.h"

#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <omp.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

static cn_status spawn(cn_job *job, const char *const *arguments, int input, const char *log,
                       cn_process *process) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                   0666);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t id;
  int code = posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = code;
  if (code)
    return cn_fail_errno(job, "cannot start", arguments[0]);
  process->id = id;
  return CN_OK;
}

cn_status cn_process_start(cn_job *job, const char *const *arguments, cn_span input,
                           const char *log, cn_process *process) {
  int descriptor;
  CN_TRY(cn_file_scratch(job, &descriptor));
  cn_status status = cn_file_write(job, descriptor, cn_file_scratch_name(), input.data, input.size);
  lseek(descriptor, 0, SEEK_SET);
  if (status == CN_OK)
    status = spawn(job, arguments, descriptor, log, process);
  close(descriptor);
  return status;
}

static bool has_ended(cn_process *process) {
  int status = 0;
  if (process->id && waitpid(process->id, &status, WNOHANG) != 0)
    *process = (cn_process){0, WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status)};
  return !process->id;
}

cn_status cn_process_wait(cn_job *job, cn_process *const *processes, size_t count, double seconds) {
  for (double began = omp_get_wtime();;) {
    CN_TRY(cn_poll(job));
    double waited = omp_get_wtime() - began;
    bool over = waited >= seconds;
    for (size_t i = 0; i < count; i++)
      over |= has_ended(processes[i]);
    if (over)
      return CN_OK;
    // Each nap is a fiftieth of the wait so far, so that a short task is not kept waiting.
    usleep((useconds_t)(1e6 * CN_MIN(0.0005 + waited / 50, 0.02)));
  }
}

void cn_process_stop(cn_process *process) {
  if (has_ended(process))
    return;
  kill(process->id, SIGKILL);
  while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
    continue;
  *process = (cn_process){0, -SIGKILL};
}

void cn_process_follow_parent(void) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

void cn_folder_lock(const char *path, int *descriptor) {
  // A network file system locks only what is open for writing, so a file stands for the folder.
  char name[PATH_MAX + 8];
  snprintf(name, sizeof name, "%s/lock", path);
  *descriptor = open(name, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (*descriptor >= 0 && flock(*descriptor, LOCK_EX | LOCK_NB) != 0) {
    close(*descriptor);
    *descriptor = -1;
  }
}
