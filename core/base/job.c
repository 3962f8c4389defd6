#include "base/job.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// True for the one thread that ends the job.
static bool end_job(cn_job *job, cn_status status) {
  cn_status running = CN_OK;
  return atomic_compare_exchange_strong(&job->status, &running, status);
}

void cn_record_error(cn_job *job, const char *format, ...) {
  if (!end_job(job, CN_FAILED))
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(job->message, sizeof job->message, format, arguments);
  va_end(arguments);
}

cn_status cn_fail_errno(cn_job *job, const char *action, const char *path) {
  return CN_FAIL(job, "%s %s: %s", action, path, strerror(errno));
}

cn_status cn_poll(cn_job *job) {
  if (job->cancel && *job->cancel && end_job(job, CN_INTERRUPTED))
    snprintf(job->message, sizeof job->message, "interrupted");
  return job->status;
}

void cn_report(cn_job *job, cn_progress at) {
  if (!job->report)
    return;
#pragma omp critical(cn_report)
  job->report(&at);
}
