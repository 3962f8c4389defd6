// Models training on many cores. It times every slice and block of a few real chunks on one thread,
// then replays those times through the real schedule. Memory bandwidth is not modelled.
//   scaling TEXT EPOCHS
#include "corpus/tokeniser.h"
#include "train/block.h"
#include "train/schedule.h"
#include "train/text.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <time.h>

enum { CHUNKS = 5, VECTOR_SIZE = 300, MOST_CORES = 64 }; // the first chunk only warms up

static const int CORES[] = {16, 64};

static struct {
  double slices[CN_CHUNK_SLICES], blocks[CN_MAX_PARTS][CN_MAX_PARTS];
  uint32_t parts;
  int chunks;
  double chunk_began, last_event;
  double work, serial, with_barriers[CN_COUNT(CORES)], scheduled[CN_COUNT(CORES)];
  double flops, kernel_seconds;
  cn_kernel *kernel;
  atomic_bool enough;
} seen;

static int earliest(const double *times, int count) {
  int first = 0;
  for (int i = 1; i < count; i++)
    first = times[i] < times[first] ? i : first;
  return first;
}

// How long `cores` take over tasks that are handed out in order.
static double span_of(const double *tasks, size_t count, int cores) {
  double ends[MOST_CORES] = {0}, last = 0;
  for (size_t i = 0; i < count; i++)
    last = fmax(last, ends[earliest(ends, cores)] += tasks[i]);
  return last;
}

static double span_with_barriers(int cores) {
  double span = 0, blocks[CN_MAX_PARTS];
  for (uint32_t round = 0; round < seen.parts; round++) {
    for (uint32_t part = 0; part < seen.parts; part++)
      blocks[part] = seen.blocks[part][part ^ round];
    span += span_of(blocks, seen.parts, cores);
  }
  return span;
}

static double square_seconds(const cn_schedule *schedule, cn_square square) {
  double seconds = 0;
  for (uint32_t step = 0, part, round; step < schedule->side * schedule->side; step++) {
    cn_square_block(schedule, square, step, &part, &round);
    seconds += seen.blocks[part][part ^ round];
  }
  return seconds;
}

static double span_with_schedule(int cores) {
  cn_schedule schedule;
  cn_square squares[MOST_CORES] = {0};
  double ends[MOST_CORES], now = 0;
  cn_schedule_start(&schedule, seen.parts, cores);
  for (int core = 0; core < cores; core++)
    ends[core] = INFINITY;
  for (;;) {
    for (int core = 0; core < cores; core++)
      if (isinf(ends[core]) && cn_schedule_claim(&schedule, &squares[core]) == CN_SQUARE_CLAIMED)
        ends[core] = now + square_seconds(&schedule, squares[core]);
    int next = earliest(ends, cores);
    if (isinf(ends[next]))
      return now;
    now = ends[next];
    ends[next] = INFINITY;
    cn_schedule_finish(&schedule, squares[next]);
  }
}

static void model_chunk(double seconds) {
  double parallel = span_of(seen.slices, CN_CHUNK_SLICES, 1) + span_with_barriers(1);
  seen.work += seconds;
  seen.serial += seconds - parallel;
  for (size_t i = 0; i < CN_COUNT(CORES); i++) {
    double before = seconds - parallel + span_of(seen.slices, CN_CHUNK_SLICES, CORES[i]);
    seen.with_barriers[i] += before + span_with_barriers(CORES[i]);
    seen.scheduled[i] += before + span_with_schedule(CORES[i]);
  }
}

// Time on this thread's clock, which stands still while another process has the core.
static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double lap(void) {
  double before = seen.last_event;
  seen.last_event = now();
  return seen.last_event - before;
}

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names
__typeof__(cn_chunk_sort) __real_cn_chunk_sort;
__typeof__(cn_train_block) __real_cn_train_block;
__typeof__(cn_block_trainer_create) __real_cn_block_trainer_create;

cn_status __wrap_cn_chunk_sort(cn_job *job, cn_chunk *chunk, size_t slice, const cn_pairs *pairs) {
  cn_status status = __real_cn_chunk_sort(job, chunk, slice, pairs);
  double seconds = lap();
  if (slice == 0) { // its lap holds the serial work between chunks, beside a slice like the others
    if (seen.chunks++ > 1)
      model_chunk(seen.last_event - seen.chunk_began);
    seen.enough = seen.chunks > CHUNKS;
    seen.parts = chunk->inputs.parts;
    seen.chunk_began = seen.last_event = now();
  }
  seen.slices[slice] = seconds;
  seen.slices[0] = span_of(seen.slices + 1, CN_CHUNK_SLICES - 1, 1) / (CN_CHUNK_SLICES - 1);
  return status;
}

cn_status __wrap_cn_train_block(cn_job *job, cn_block_trainer *self, cn_block_task *task) {
  cn_status status = __real_cn_train_block(job, self, task);
  seen.blocks[task->input_part][task->output_part] = lap();
  return status;
}

// Each product of two rows takes a dot product and two updates, of two operations a number each.
static void timed_kernel(cn_step *step, const cn_tile *tile, const cn_tile *next) {
  double began = omp_get_wtime();
  seen.kernel(step, tile, next);
  seen.kernel_seconds += omp_get_wtime() - began;
  size_t products = tile->pair_count;
  for (size_t i = 0; i < CN_TILE_INPUTS; i++)
    products += tile->group_sizes[i] ? tile->negative_count : 0;
  seen.flops += 6.0 * VECTOR_SIZE * (double)products;
}

cn_block_trainer *__wrap_cn_block_trainer_create(cn_job *job, const cn_network *network,
                                                 const cn_chunk *chunk) {
  seen.kernel = network->kernel;
  ((cn_network *)network)->kernel = timed_kernel;
  return __real_cn_block_trainer_create(job, network, chunk);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

int main(int count, char **arguments) {
  static double losses[1000];
  cn_job job = {.threads = 1, .cancel = &seen.enough};
  cn_train_options options = {.vector_size = VECTOR_SIZE,
                              .window = 5,
                              .negative = 8,
                              .epochs = count == 3 ? strtoul(arguments[2], NULL, 10) : 0,
                              .min_count = 10,
                              .sample = 1e-3,
                              .alpha = 0.045,
                              .parts = 128,
                              .group = 2};
  if (options.epochs == 0 || options.epochs > CN_COUNT(losses))
    return 2;
  cn_corpus corpus = {0};
  cn_model model = {0};
  if (cn_corpus_read(&job, (const char **)arguments + 1, 1, &(cn_text_options){0}, &corpus) ==
      CN_OK)
    cn_train_text(&job, &corpus, &options, &model, losses);
  cn_corpus_free(&corpus);
  cn_model_free(&model);
  if (job.status != CN_INTERRUPTED) {
    fprintf(stderr, "%s\n", job.message);
    return 1;
  }
  printf("%u parts, serial share %.2f%%", seen.parts, 100 * fmax(seen.serial, 0) / seen.work);
  for (size_t i = 0; i < CN_COUNT(CORES); i++)
    printf("; %d cores %.0f%% (%.0f%% with a barrier each round)", CORES[i],
           100 * seen.work / CORES[i] / seen.scheduled[i],
           100 * seen.work / CORES[i] / seen.with_barriers[i]);
  printf("\n%.1f\n", seen.flops / seen.kernel_seconds / 1e9);
  return 0;
}
