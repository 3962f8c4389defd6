// Allocation that checks for overflow and records failure in the job. Release with free().
#pragma once

#include "base/job.h"
#include "base/span.h"

#include <stdlib.h>
#include <string.h>

// `count` zeroed items, or NULL. After a run of allocations, one cn_poll checks them all.
void *cn_alloc(cn_job *job, size_t count, size_t size);

// Like cn_alloc, but not zeroed, aligned for vector loads, and on huge pages where it is large.
void *cn_alloc_large(cn_job *job, size_t count, size_t size);

// Grows the array at `*items` to hold `needed` items or more. New items are not zeroed.
cn_status cn_grow(cn_job *job, void *items, size_t *capacity, size_t needed, size_t size);

#define CN_RESERVE(job, items, capacity, needed)                                                   \
  ((needed) <= (capacity) ? CN_OK : cn_grow(job, &(items), &(capacity), needed, sizeof *(items)))

// Fails, before any work starts, when this process could never hold `bytes`. The message reads
// "<what> needs 3.1 GB of memory, but only 1.0 GB can be had; <advice>".
cn_status cn_check_memory(cn_job *job, double bytes, const char *what, const char *advice);

// Growable bytes; all zeros is an empty buffer.
typedef struct {
  char *data;
  size_t size, capacity;
} cn_buffer;

cn_status cn_buffer_append(cn_job *job, cn_buffer *buffer, const void *data, size_t size);
