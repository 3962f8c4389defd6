// Each thread remembers the runs (text/tokens.h) that it has met and the words in each, so Unicode
// is consulted, and the shared vocabulary locked, only for new ones. Blocks of provisional ids go
// to a scratch file as they come, and are put in order at the end.
#include "corpus/tokeniser.h"

#include "base/bounds.h"
#include "io/file.h"
#include "io/writer.h"
#include "text/unicode.h"

#include <pthread.h>
#include <string.h>

// All threads together remember so many runs, and each at least the second number.
enum { SHARED_RUNS = 2 << 20, LEAST_RUNS = 1 << 16 };

typedef struct {
  uint64_t count;
  uint32_t words; // how many it holds
  uint32_t first; // the word if it holds one, else where its words start in the thread's `ids`
} run_meaning;

typedef struct {
  cn_words runs;
  run_meaning *meanings;
  size_t meanings_capacity;
  cn_buffer ids;    // uint32_t
  cn_buffer fresh;  // the words of the block's new runs, each followed by a NUL
  cn_buffer normal; // one word
  uint32_t *block_runs, *block_tokens;
  size_t runs_capacity, tokens_capacity;
  char apart[64]; // keeps the next thread's fields off this cache line
} worker;

typedef struct {
  cn_feed_place place;
  uint64_t offset, count;
} stored_block;

struct cn_tokeniser {
  cn_text_options options;
  uint8_t classes[256];
  worker *workers;
  int threads;
  pthread_mutex_t lock; // for all that follows
  cn_words words;
  uint64_t *counts;
  size_t counts_capacity;
  cn_writer *scratch;
  stored_block *blocks;
  size_t block_count, blocks_capacity;
};

cn_status cn_tokeniser_create(cn_job *job, const cn_text_options *options,
                              cn_tokeniser **tokeniser) {
  cn_tokeniser *self = *tokeniser = cn_alloc(job, 1, sizeof *self);
  if (!self)
    return CN_FAILED;
  self->options = *options;
  cn_byte_classes(options->rule, self->classes);
  pthread_mutex_init(&self->lock, NULL);
  self->workers = cn_alloc(job, (size_t)job->threads, sizeof *self->workers);
  if (!self->workers)
    return CN_FAILED;
  self->threads = job->threads;
  return cn_writer_open(job, NULL, &self->scratch);
}

static cn_status fail_encoding(cn_job *job, const cn_block *block, const char *at) {
  return CN_FAIL(job,
                 "%s:%" PRIu64 ": this is not UTF-8 text; give its encoding option, such as "
                 "encoding = \"%s\"",
                 block->name, cn_block_line(block, at),
                 memchr(block->text.data, 0, block->text.size) ? "UTF-16" : "ISO-8859-1");
}

// Splits a run that this thread has not met, and notes its words in `fresh`.
static cn_status learn_run(cn_job *job, const cn_text_options *options, worker *own,
                           const cn_block *block, cn_span run) {
  if (cn_utf8_valid(run) < run.size)
    return fail_encoding(job, block, run.data);
  CN_TRY(CN_RESERVE(job, own->meanings, own->meanings_capacity, own->runs.count));
  run_meaning *meaning = &own->meanings[own->runs.count - 1];
  *meaning = (run_meaning){0};
  for (cn_span word; (word = cn_next_word(options->rule, &run)).size;) {
    if (word.size > CN_MAX_WORD_BYTES)
      return CN_FAIL(job, "%s:%" PRIu64 ": a word is longer than the limit of %d bytes",
                     block->name, cn_block_line(block, word.data), CN_MAX_WORD_BYTES);
    CN_TRY(cn_normalise(job, word, options->lowercase, &own->normal));
    if (own->normal.size == 0)
      continue;
    CN_TRY(cn_buffer_append(job, &own->fresh, own->normal.data, own->normal.size));
    CN_TRY(cn_buffer_append(job, &own->fresh, "", 1));
    meaning->words++;
  }
  return CN_OK;
}

// Fills `block_runs` with the block's runs and CN_LINE_ENDs.
static cn_status find_runs(cn_job *job, const cn_tokeniser *self, worker *own,
                           const cn_block *block, size_t *count) {
  const uint8_t *classes = self->classes;
  const char *at = block->text.data, *end = at + block->text.size;
  CN_TRY(CN_RESERVE(job, own->block_runs, own->runs_capacity, block->text.size));
  uint32_t *found = own->block_runs;
  while (at < end) {
    const char *start = at;
    while (classes[(uint8_t)*at] == CN_BYTE_IN_RUN) // the block's padding stops it
      at++;
    if (at > start) {
      cn_span run = {start, (size_t)(at - start)};
      size_t known = own->runs.count;
      CN_TRY(cn_words_add(job, &own->runs, run, found++));
      if (own->runs.count > known)
        CN_TRY(learn_run(job, &self->options, own, block, run));
    }
    if (classes[(uint8_t)*at] == CN_BYTE_ENDS_LINE)
      *found++ = CN_LINE_END;
    else if (classes[(uint8_t)*at] == CN_BYTE_NUL && at < end)
      return fail_encoding(job, block, at);
    at++;
  }
  *count = (size_t)(found - own->block_runs);
  return CN_OK;
}

static const uint32_t *words_of(const worker *own, const run_meaning *meaning) {
  return meaning->words > 1 ? (const uint32_t *)own->ids.data + meaning->first : &meaning->first;
}

// Gives ids to the words of the runs from `first_new` on. Needs the lock.
static cn_status share_words(cn_job *job, cn_tokeniser *self, worker *own, size_t first_new) {
  const char *word = own->fresh.data;
  for (size_t run = first_new; run < own->runs.count; run++) {
    run_meaning *meaning = &own->meanings[run];
    meaning->first = (uint32_t)(own->ids.size / sizeof(uint32_t));
    for (uint32_t i = 0, id; i < meaning->words; i++, word += strlen(word) + 1) {
      size_t known = self->words.count;
      CN_TRY(CN_RESERVE(job, self->counts, self->counts_capacity, known + 1));
      self->counts[known] = 0;
      CN_TRY(cn_words_add(job, &self->words, (cn_span){word, strlen(word)}, &id));
      if (meaning->words == 1)
        meaning->first = id;
      else
        CN_TRY(cn_buffer_append(job, &own->ids, &id, sizeof id));
    }
  }
  own->fresh.size = 0;
  return CN_OK;
}

// Hands in a thread's counts, and forgets its runs. Needs the lock.
static void forget_runs(cn_tokeniser *self, worker *own) {
  for (size_t run = 0; run < own->runs.count; run++)
    for (uint32_t i = 0; i < own->meanings[run].words; i++)
      self->counts[words_of(own, &own->meanings[run])[i]] += own->meanings[run].count;
  cn_words_free(&own->runs);
  own->ids.size = 0;
}

// Fills `block_tokens` from `block_runs`, and returns their number.
static size_t expand_runs(worker *own, size_t runs) {
  uint32_t *token = own->block_tokens;
  for (size_t i = 0; i < runs; i++) {
    if (own->block_runs[i] == CN_LINE_END) {
      *token++ = CN_LINE_END;
      continue;
    }
    run_meaning *meaning = &own->meanings[own->block_runs[i]];
    meaning->count++;
    if (meaning->words == 1)
      *token++ = meaning->first;
    else
      for (uint32_t k = 0; k < meaning->words; k++)
        *token++ = words_of(own, meaning)[k];
  }
  return (size_t)(token - own->block_tokens);
}

// Needs the lock.
static cn_status store_block(cn_job *job, cn_tokeniser *self, worker *own, cn_feed_place place,
                             size_t count) {
  if (own->runs.count > (size_t)CN_MAX(SHARED_RUNS / self->threads, LEAST_RUNS))
    forget_runs(self, own);
  CN_TRY(CN_RESERVE(job, self->blocks, self->blocks_capacity, self->block_count + 1));
  self->blocks[self->block_count++] = (stored_block){place, cn_writer_size(self->scratch), count};
  return cn_writer_put(job, self->scratch, own->block_tokens, count * sizeof(uint32_t));
}

cn_status cn_tokeniser_take(cn_job *job, void *tokeniser, const cn_block *block,
                            cn_feed_place place) {
  cn_tokeniser *self = tokeniser;
  worker *own = &self->workers[place.thread];
  size_t first_new = own->runs.count, runs;
  CN_TRY(find_runs(job, self, own, block, &runs));
  CN_TRY(CN_RESERVE(job, own->block_tokens, own->tokens_capacity, block->text.size));

  pthread_mutex_lock(&self->lock);
  cn_status status = share_words(job, self, own, first_new);
  pthread_mutex_unlock(&self->lock);
  CN_TRY(status);

  size_t count = expand_runs(own, runs);

  pthread_mutex_lock(&self->lock);
  status = store_block(job, self, own, place, count);
  pthread_mutex_unlock(&self->lock);
  return status;
}

static int compare_place(const void *left, const void *right) {
  cn_feed_place a = ((const stored_block *)left)->place, b = ((const stored_block *)right)->place;
  if (a.file != b.file)
    return a.file < b.file ? -1 : 1;
  return (a.index > b.index) - (a.index < b.index);
}

static void free_worker(worker *own) {
  cn_words_free(&own->runs);
  free(own->meanings);
  free(own->ids.data);
  free(own->fresh.data);
  free(own->normal.data);
  free(own->block_runs);
  free(own->block_tokens);
  *own = (worker){0};
}

static cn_status write_in_order(cn_job *job, cn_tokeniser *self, size_t files, cn_span *scratch,
                                cn_corpus_writer **writer) {
  for (int thread = 0; thread < self->threads; thread++) {
    forget_runs(self, &self->workers[thread]);
    free_worker(&self->workers[thread]);
  }
  cn_words_drop_index(&self->words); // ranking them is when memory peaks
  if (self->block_count)
    qsort(self->blocks, self->block_count, sizeof *self->blocks, compare_place);
  CN_TRY(cn_writer_map(job, self->scratch, scratch));
  CN_TRY(cn_corpus_create(job, &self->words, self->counts, writer));
  for (size_t file = 0, next = 0; file < files; file++) {
    for (; next < self->block_count && self->blocks[next].place.file == file; next++) {
      const stored_block *block = &self->blocks[next];
      if (block->count)
        CN_TRY(cn_corpus_put(job, *writer, (const uint32_t *)(scratch->data + block->offset),
                             block->count));
    }
    CN_TRY(cn_corpus_end_file(job, *writer));
  }
  return CN_OK;
}

cn_status cn_tokeniser_finish(cn_job *job, cn_tokeniser *self, cn_status status, size_t files,
                              cn_corpus *corpus) {
  if (!self)
    return status;
  cn_span scratch = {0};
  cn_corpus_writer *writer = NULL;
  if (status == CN_OK)
    status = write_in_order(job, self, files, &scratch, &writer);
  status = cn_corpus_finish(job, writer, status, corpus);
  cn_file_unmap(&scratch);
  status = cn_writer_close(job, self->scratch, status);
  for (int thread = 0; thread < self->threads; thread++)
    free_worker(&self->workers[thread]);
  pthread_mutex_destroy(&self->lock);
  cn_words_free(&self->words);
  free(self->workers);
  free(self->counts);
  free(self->blocks);
  free(self);
  return status;
}

cn_status cn_corpus_read(cn_job *job, const char *const *paths, size_t files,
                         const cn_text_options *options, cn_corpus *corpus) {
  cn_tokeniser *tokeniser;
  cn_status status = cn_tokeniser_create(job, options, &tokeniser);
  if (status == CN_OK)
    status = cn_feed_run(job, &(cn_feed){.paths = paths,
                                         .files = files,
                                         .encoding = options->encoding,
                                         .split_lines = true,
                                         .stage = "reading",
                                         .state = tokeniser,
                                         .take = cn_tokeniser_take});
  return cn_tokeniser_finish(job, tokeniser, status, files, corpus);
}
