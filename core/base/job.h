// A job is one call into the core: its threads, its cancel flag, its progress and its first error.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { CN_OK, CN_FAILED, CN_INTERRUPTED } cn_status;

typedef struct {
  const char *stage; // "training"
  const char *unit;  // "words"
  double done;
  double total;       // 0 when unknown
  const char *remark; // NULL, or a finished result worth a line of its own
} cn_progress;

typedef struct {
  int threads;                           // at least 1
  const atomic_bool *cancel;             // may be NULL
  void (*report)(const cn_progress *at); // may be NULL; called from any thread, one at a time
  _Atomic cn_status status;
  char message[2048];
} cn_job;

// Records the job's first error. Safe in any thread. A message names the file, line or word, and
// what to do next.
void cn_record_error(cn_job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Records "<action> <path>: <errno's text>" and returns CN_FAILED.
cn_status cn_fail_errno(cn_job *job, const char *action, const char *path);

// CN_OK until the job is cancelled or any of its threads fails. Long loops call it every few
// milliseconds.
cn_status cn_poll(cn_job *job);

void cn_report(cn_job *job, cn_progress at);

#define CN_FAIL(job, ...) (cn_record_error(job, __VA_ARGS__), CN_FAILED)

// Passes a failure on. A function that owns something keeps its CN_TRYs in a helper, and releases
// what it owns after the helper returns.
#define CN_TRY(call)                                                                               \
  do {                                                                                             \
    cn_status tried = (call);                                                                      \
    if (tried != CN_OK)                                                                            \
      return tried;                                                                                \
  } while (0)

#define CN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CN_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
