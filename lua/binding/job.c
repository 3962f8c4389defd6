// Runs a core call for Lua: Ctrl-C, progress and errors.
#include "binding/bind.h"
#include "binding/progress.h"

#include <omp.h>
#include <signal.h>

static atomic_bool interrupted;
static struct sigaction outer_handler;
static bool catching;

static void on_interrupt(int signal_number) {
  (void)signal_number;
  interrupted = true;
}

cn_job bind_quick(void) {
  return (cn_job){.threads = omp_get_max_threads()};
}

cn_job bind_begin(int threads) {
  interrupted = false;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, &outer_handler);
  catching = true;
  progress_start();
  return (cn_job){.threads = threads ? threads : omp_get_max_threads(),
                  .cancel = &interrupted,
                  .report = progress_show};
}

void bind_end(lua_State *L, const cn_job *job, cn_status status) {
  if (catching) {
    catching = false;
    progress_clear();
    sigaction(SIGINT, &outer_handler, NULL);
    if (interrupted)
      bind_raise(L, "interrupted");
  }
  if (status != CN_OK)
    bind_raise(L, "%s", job->message);
}
