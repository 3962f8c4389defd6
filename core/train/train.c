// A run is a series of chunks. Each is drawn from the source, sorted into blocks, and trained.
#include "train/train.h"

#include "train/block.h"
#include "train/checkpoint.h"
#include "train/schedule.h"

#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Long chunks use the cache better, but each sees the pairs in an order that is far from random.
enum { LEAST_CHUNKS = 40 };
static const double MOST_CHUNK_PAIRS = 16e6;

static const double FINAL_RATE = 1e-4;

// What each of the seed's random streams is for.
enum { START_STREAM, EPOCH_STREAM, CHUNK_STREAM };
enum { INPUT_TURNS, OUTPUT_TURNS, PHASES };

typedef struct {
  const cn_pair_source *source;
  const cn_train_options *options;
  uint64_t epoch_chunks;
  cn_train_position position;
  cn_checkpoint checkpoint;
  cn_schedule schedule;
  cn_network network;
  cn_chunk chunk;
  cn_block_trainer **trainers; // by thread
  cn_pairs *unsorted;          // by thread
  struct {
    _Alignas(64) cn_block_task task;
  } tasks[CN_MAX_PARTS]; // by output part, carried through a chunk
} training;

static cn_random stream_for(const training *run, uint64_t purpose, uint64_t index) {
  return cn_random_child(cn_random_child((cn_random){run->options->seed}, purpose), index);
}

// As in gensim: inputs uniform on [-1 / size, 1 / size), outputs zero.
static cn_status start_weights(cn_job *job, training *run, size_t rows) {
  cn_network *network = &run->network;
  size_t size = run->options->vector_size, stride = network->stride;
#pragma omp parallel for num_threads(job->threads)
  for (size_t word = 0; word < rows; word++) {
    if (cn_poll(job) != CN_OK)
      continue;
    float *input = memset(network->inputs + word * stride, 0, stride * sizeof(float));
    memset(network->outputs + word * stride, 0, stride * sizeof(float));
    cn_random stream = stream_for(run, START_STREAM, word);
    for (size_t d = 0; d < size; d++)
      input[d] = (float)(2 * cn_random_unit(&stream) - 1) / (float)size;
  }
  return job->status;
}

static cn_status prepare(cn_job *job, training *run) {
  const cn_train_options *options = run->options;
  const cn_vocabulary *vocabulary = run->source->vocabulary;
  double pairs = run->source->pairs;
  double chunks = fmax(pairs / MOST_CHUNK_PAIRS, (double)LEAST_CHUNKS / (double)options->epochs);
  run->epoch_chunks = (uint64_t)ceil(chunks);
  uint32_t parts = cn_choose_parts(vocabulary, pairs / (double)run->epoch_chunks, options->parts);
  CN_TRY(cn_chunk_create(job, vocabulary->size, parts, &run->chunk));

  cn_network *network = &run->network;
  *network = (cn_network){.stride = (options->vector_size + CN_LANES - 1) / CN_LANES * CN_LANES,
                          .negative = options->negative,
                          .group = options->group,
                          .kernel = CN_SIMD_PICK(cn_train_tile)};
  size_t rows = run->chunk.inputs.runs * parts, threads = (size_t)job->threads;
  CN_TRY(cn_check_memory(job, 2.0 * (double)(rows * network->stride * sizeof(float)), "training",
                         "raise min_count or lower vector_size"));
  CN_TRY(cn_negatives_create(job, vocabulary, &run->chunk.outputs, &network->negatives));
  network->inputs = cn_alloc_large(job, rows, network->stride * sizeof(float));
  network->outputs = cn_alloc_large(job, rows, network->stride * sizeof(float));
  run->unsorted = cn_alloc(job, threads, sizeof *run->unsorted);
  run->trainers = cn_alloc(job, threads, sizeof(cn_block_trainer *));
  for (size_t thread = 0; run->trainers && thread < threads; thread++)
    run->trainers[thread] = cn_block_trainer_create(job, network, &run->chunk);
  CN_TRY(cn_poll(job));
  return start_weights(job, run, rows);
}

static cn_status draw_slice(cn_job *job, training *run, uint64_t chunk, size_t slice) {
  size_t epoch = chunk / run->epoch_chunks;
  cn_pairs pairs = run->unsorted[omp_get_thread_num()];
  pairs.count = 0;
  cn_slice share = {.epoch = epoch,
                    .slice = chunk % run->epoch_chunks * CN_CHUNK_SLICES + slice,
                    .slices = run->epoch_chunks * CN_CHUNK_SLICES,
                    .epoch_stream = stream_for(run, EPOCH_STREAM, epoch)};
  cn_status status = run->source->fill(job, run->source->state, share, &pairs);
  run->unsorted[omp_get_thread_num()] = pairs;
  return status == CN_OK ? cn_chunk_sort(job, &run->chunk, slice, &pairs) : status;
}

static cn_status train_block(cn_job *job, training *run, uint64_t chunk, uint32_t input_part,
                             uint32_t round) {
  uint32_t parts = run->chunk.inputs.parts, output_part = input_part ^ round;
  double done =
      ((double)chunk + (double)round / parts) / (double)(run->epoch_chunks * run->options->epochs);
  double alpha = run->options->alpha;
  cn_block_task *task = &run->tasks[output_part].task;
  task->input_part = input_part;
  task->rate = (float)(alpha + (fmin(FINAL_RATE, alpha) - alpha) * done);
  return cn_train_block(job, run->trainers[omp_get_thread_num()], task);
}

// Trains squares until none is left. An idle thread spins briefly, and then lets a thread that has
// lost its core have this one.
static cn_status train_squares(cn_job *job, training *run, uint64_t chunk) {
  enum { SPINS = 200, NAP_MICROSECONDS = 100 };
  cn_schedule *schedule = &run->schedule;
  cn_square square = {.row = (uint32_t)omp_get_thread_num() * schedule->count /
                             (uint32_t)omp_get_num_threads()};
  int waits = 0;
  for (cn_claim claim; (claim = cn_schedule_claim(schedule, &square)) != CN_SQUARES_DONE;) {
    CN_TRY(cn_poll(job));
    if (claim == CN_SQUARES_BUSY) {
      ++waits < SPINS ? sched_yield() : usleep(NAP_MICROSECONDS);
      continue;
    }
    for (uint32_t step = 0, part, round; step < schedule->side * schedule->side; step++) {
      cn_square_block(schedule, square, step, &part, &round);
      CN_TRY(train_block(job, run, chunk, part, round));
    }
    cn_schedule_finish(schedule, square);
    waits = 0;
  }
  return CN_OK;
}

static cn_status train_chunk(cn_job *job, training *run, uint64_t chunk) {
  cn_random stream = stream_for(run, CHUNK_STREAM, chunk);
  cn_partition_turn(&run->chunk.inputs, cn_random_child(stream, INPUT_TURNS));
  cn_partition_turn(&run->chunk.outputs, cn_random_child(stream, OUTPUT_TURNS));
  uint32_t parts = run->chunk.inputs.parts;
  cn_schedule_start(&run->schedule, parts, job->threads);
  cn_random phases = cn_random_child(stream, PHASES);
  for (uint32_t part = 0; part < parts; part++)
    run->tasks[part].task = (cn_block_task){.output_part = part, .phase = cn_random_next(&phases)};
#pragma omp parallel num_threads(job->threads)
  {
#pragma omp for schedule(dynamic)
    for (size_t slice = 0; slice < CN_CHUNK_SLICES; slice++)
      draw_slice(job, run, chunk, slice);
    train_squares(job, run, chunk);
  }
  for (size_t slice = 0; slice < CN_CHUNK_SLICES; slice++)
    run->position.pairs += (double)run->chunk.slices[slice].pairs.count;
  for (size_t part = 0; part < parts; part++)
    run->position.loss += run->tasks[part].task.loss;
  return cn_poll(job);
}

static void report(cn_job *job, const training *run, const char *remark) {
  double work = run->source->work;
  double epochs = (double)run->position.chunks / (double)run->epoch_chunks;
  cn_report(job, (cn_progress){.stage = "training",
                               .unit = run->source->unit,
                               .done = work * epochs,
                               .total = work * (double)run->options->epochs,
                               .remark = *remark ? remark : NULL});
}

static cn_status end_epoch(cn_job *job, training *run, size_t epoch, double *losses) {
  if (run->position.pairs == 0)
    return CN_FAIL(
        job,
        "no two words stand within a window of each other in epoch %zu: a line holds one word, "
        "or too few are left of a short text; lower min_count, or set sample to 0",
        epoch + 1);
  losses[epoch] = run->position.loss / run->position.pairs;
  run->position.loss = run->position.pairs = 0;
  char remark[80];
  snprintf(remark, sizeof remark, "epoch %zu of %zu, loss %.4f", epoch + 1, run->options->epochs,
           losses[epoch]);
  report(job, run, remark);
  return CN_OK;
}

static cn_status train_all(cn_job *job, training *run, double *losses) {
  const cn_train_options *options = run->options;
  cn_train_position *position = &run->position;
  size_t rows = run->chunk.inputs.runs * run->chunk.inputs.parts;
  run->checkpoint = (cn_checkpoint){.position = position,
                                    .losses = losses,
                                    .epochs = options->epochs,
                                    .matrices = {run->network.inputs, run->network.outputs},
                                    .matrix_bytes = rows * run->network.stride * sizeof(float)};
  char remark[PATH_MAX + 100];
  cn_checkpoint_resume(job, &options->checkpoint, &run->checkpoint, remark, sizeof remark);
  while (position->chunks < run->epoch_chunks * options->epochs) {
    size_t epoch = position->chunks / run->epoch_chunks;
    report(job, run, remark);
    CN_TRY(train_chunk(job, run, position->chunks));
    // Untrained vectors lose log 2 on the context and on each negative.
    if (!(position->loss <= 10 * position->pairs * (double)(options->negative + 1)))
      return CN_FAIL(job, "training diverged in epoch %zu; lower alpha", epoch + 1);
    if (++position->chunks % run->epoch_chunks == 0)
      CN_TRY(end_epoch(job, run, epoch, losses));
    cn_checkpoint_keep(job, &run->checkpoint, remark, sizeof remark);
  }
  return CN_OK;
}

// Moves the input matrix, without its padding, into the model.
static cn_status make_model(cn_job *job, training *run, cn_model *model) {
  const cn_vocabulary *vocabulary = run->source->vocabulary;
  size_t size = model->vector_size = run->options->vector_size;
  model->vectors = run->network.inputs;
  run->network.inputs = NULL;
  for (size_t word = 1; word < vocabulary->size; word++)
    memmove(model->vectors + word * size, model->vectors + word * run->network.stride,
            size * sizeof(float));
  model->counts = cn_alloc(job, vocabulary->size, sizeof *model->counts);
  if (!model->counts)
    return CN_FAILED;
  memcpy(model->counts, vocabulary->counts, vocabulary->size * sizeof *model->counts);
  CN_TRY(cn_words_copy(job, vocabulary->words, NULL, vocabulary->size, &model->words));
  return cn_model_finish(job, model, "training diverged", NULL);
}

cn_status cn_train(cn_job *job, const cn_pair_source *source, const cn_train_options *options,
                   cn_model *model, double *losses) {
  training run = {.source = source, .options = options};
  cn_status status = prepare(job, &run);
  if (status == CN_OK)
    status = train_all(job, &run, losses);
  free(run.network.outputs);
  if (status == CN_OK)
    status = make_model(job, &run, model);
  if (status == CN_OK)
    cn_checkpoint_remove(&run.checkpoint);
  for (int thread = 0; run.trainers && run.unsorted && thread < job->threads; thread++) {
    cn_block_trainer_free(run.trainers[thread]);
    free(run.unsorted[thread].items);
  }
  cn_chunk_free(&run.chunk);
  cn_negatives_free(&run.network.negatives);
  free(run.network.inputs);
  free(run.trainers);
  free(run.unsorted);
  return status;
}
