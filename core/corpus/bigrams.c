// The vocabulary is cut into ranges whose occurrences fit a thread's share of the memory. One scan
// of the corpus lists what follows each word of a range, and each list is tallied in an array.
#include "corpus/bigrams.h"

#include <pthread.h>
#include <string.h>

enum { POLL_TOKENS = 1 << 20, FLUSH_BYTES = 1 << 20 };

// A bigram can be ambiguous only if its first word has the first flag and its second the second.
enum { OPENS_LONGER = 1, CLOSES_LONGER = 2 };

typedef struct {
  const cn_corpus *corpus;
  uint64_t floor;
  uint8_t *flags;       // by word
  uint64_t *cursor;     // by word: where its next follower goes in its range's list
  size_t share;         // how many followers a thread may hold
  pthread_mutex_t lock; // for what follows
  uint32_t next_word;
  uint64_t tokens_done;
  cn_bigrams *result;
} counter;

typedef struct {
  uint32_t *followers;
  uint64_t *tally; // by word; all zeros between one first word and the next
  uint32_t *seen;  // the words whose tally is not zero
  size_t seen_count;
  uint64_t plain;
  cn_buffer common, spelling;
} worker;

cn_status cn_bigram_spell(cn_job *job, const cn_words *words, cn_bigram bigram,
                          cn_buffer *spelling) {
  cn_span first = cn_words_get(words, bigram.first), second = cn_words_get(words, bigram.second);
  spelling->size = 0;
  CN_TRY(cn_buffer_append(job, spelling, first.data, first.size));
  CN_TRY(cn_buffer_append(job, spelling, "_", 1));
  return cn_buffer_append(job, spelling, second.data, second.size);
}

static uint32_t word_before(const cn_words *words, cn_span text, size_t cut) {
  return cn_words_find(words, (cn_span){text.data, cut});
}

static uint32_t word_after(const cn_words *words, cn_span text, size_t cut) {
  return cn_words_find(words, (cn_span){text.data + cut + 1, text.size - cut - 1});
}

static void flag_parts(const cn_words *words, uint8_t *flags) {
  for (size_t id = 0; id < words->count; id++) {
    cn_span word = cn_words_get(words, id);
    for (size_t cut = 0; cut < word.size; cut++) {
      if (word.data[cut] != '_')
        continue;
      flags[id] = OPENS_LONGER | CLOSES_LONGER;
      uint32_t before = word_before(words, word, cut), after = word_after(words, word, cut);
      if (before != CN_NO_WORD)
        flags[before] |= OPENS_LONGER;
      if (after != CN_NO_WORD)
        flags[after] |= CLOSES_LONGER;
    }
  }
}

// Whether `spelling` is a word, or two words joined anywhere but at `own_cut`.
static bool is_ambiguous(const cn_words *words, cn_span spelling, size_t own_cut) {
  for (size_t cut = 0; cut < spelling.size; cut++)
    if (spelling.data[cut] == '_' && cut != own_cut &&
        word_before(words, spelling, cut) != CN_NO_WORD &&
        word_after(words, spelling, cut) != CN_NO_WORD)
      return true;
  return cn_words_find(words, spelling) != CN_NO_WORD;
}

// Needs the lock.
static cn_status add_spelling(cn_job *job, cn_bigrams *result, cn_span spelling, uint64_t count) {
  size_t known = result->spellings.count;
  CN_TRY(CN_RESERVE(job, result->spelling_counts, result->spellings_capacity, known + 1));
  result->spelling_counts[known] = 0;
  uint32_t id;
  CN_TRY(cn_words_add(job, &result->spellings, spelling, &id));
  result->spelling_counts[id] += count;
  return CN_OK;
}

static cn_status record(cn_job *job, counter *self, worker *own, cn_bigram bigram) {
  const cn_words *words = &self->corpus->words;
  if (self->flags[bigram.first] & OPENS_LONGER && self->flags[bigram.second] & CLOSES_LONGER) {
    CN_TRY(cn_bigram_spell(job, words, bigram, &own->spelling));
    cn_span spelling = {own->spelling.data, own->spelling.size};
    if (is_ambiguous(words, spelling, cn_words_get(words, bigram.first).size)) {
      pthread_mutex_lock(&self->lock);
      cn_status status = add_spelling(job, self->result, spelling, bigram.count);
      pthread_mutex_unlock(&self->lock);
      CN_TRY(status);
      bigram.count = 0;
      return cn_buffer_append(job, &own->common, &bigram, sizeof bigram);
    }
  }
  own->plain++;
  return bigram.count > self->floor ? cn_buffer_append(job, &own->common, &bigram, sizeof bigram)
                                    : CN_OK;
}

static cn_status hand_in(cn_job *job, counter *self, worker *own) {
  pthread_mutex_lock(&self->lock);
  self->result->plain += own->plain;
  cn_status status = cn_writer_put(job, self->result->common, own->common.data, own->common.size);
  pthread_mutex_unlock(&self->lock);
  own->plain = own->common.size = 0;
  return status;
}

static void tally(worker *own, uint32_t follower) {
  own->seen[own->seen_count] = follower;
  own->seen_count += own->tally[follower]++ == 0;
}

static cn_status record_tally(cn_job *job, counter *self, worker *own, uint32_t first) {
  for (size_t i = 0; i < own->seen_count; i++) {
    uint32_t second = own->seen[i];
    CN_TRY(record(job, self, own, (cn_bigram){first, second, own->tally[second]}));
    own->tally[second] = 0;
  }
  own->seen_count = 0;
  return own->common.size >= FLUSH_BYTES ? hand_in(job, self, own) : cn_poll(job);
}

// A range of one word needs no list, so it may be commoner than the memory could hold.
static cn_status count_range(cn_job *job, counter *self, worker *own, uint32_t first,
                             uint32_t size) {
  const uint32_t *tokens = self->corpus->tokens;
  size_t pairs = self->corpus->length - 1;
  for (size_t start = 0; start < pairs; start += POLL_TOKENS) {
    CN_TRY(cn_poll(job));
    for (size_t i = start, end = CN_MIN(start + POLL_TOKENS, pairs); i < end; i++) {
      if (tokens[i] - first >= size || tokens[i + 1] == CN_LINE_END)
        continue;
      if (size == 1)
        tally(own, tokens[i + 1]);
      else
        own->followers[self->cursor[tokens[i]]++] = tokens[i + 1];
    }
  }
  uint64_t start = 0;
  for (uint32_t word = first; word < first + size; start += self->corpus->counts[word++]) {
    for (uint64_t i = start; i < self->cursor[word]; i++)
      tally(own, own->followers[i]);
    CN_TRY(record_tally(job, self, own, word));
  }
  return hand_in(job, self, own);
}

// Takes the next range, and returns its size: 0 when none is left.
static uint32_t take_range(cn_job *job, counter *self, uint32_t *first) {
  const cn_corpus *corpus = self->corpus;
  pthread_mutex_lock(&self->lock);
  uint32_t word = *first = self->next_word;
  uint64_t held = 0;
  for (; word < corpus->words.count && (!held || held + corpus->counts[word] <= self->share);
       held += corpus->counts[word++])
    self->cursor[word] = held;
  self->next_word = word;
  cn_progress at = {"finding phrases", "words", (double)self->tokens_done, (double)corpus->length,
                    NULL};
  self->tokens_done += held;
  pthread_mutex_unlock(&self->lock);
  cn_report(job, at);
  return word - *first;
}

static void work(cn_job *job, counter *self) {
  size_t words = self->corpus->words.count;
  worker own = {.followers = cn_alloc_large(job, self->share, sizeof *own.followers),
                .tally = cn_alloc(job, words, sizeof *own.tally),
                .seen = cn_alloc(job, words + 1, sizeof *own.seen)};
  for (uint32_t first, size; cn_poll(job) == CN_OK && (size = take_range(job, self, &first));)
    count_range(job, self, &own, first, size);
  free(own.followers);
  free(own.tally);
  free(own.seen);
  free(own.common.data);
  free(own.spelling.data);
}

cn_status cn_bigrams_count(cn_job *job, const cn_corpus *corpus, uint64_t floor, size_t memory,
                           cn_bigrams *bigrams) {
  CN_TRY(cn_writer_open(job, NULL, &bigrams->common));
  size_t words = corpus->words.count;
  size_t held = CN_MIN(memory / sizeof(uint32_t), corpus->length / 2);
  counter self = {.corpus = corpus,
                  .floor = floor,
                  .flags = cn_alloc(job, words, sizeof *self.flags),
                  .cursor = cn_alloc(job, words, sizeof *self.cursor),
                  .share = held / (size_t)job->threads + 1,
                  .result = bigrams};
  pthread_mutex_init(&self.lock, NULL);
  if (cn_poll(job) == CN_OK) {
    flag_parts(&corpus->words, self.flags);
#pragma omp parallel num_threads(job->threads)
    work(job, &self);
  }
  pthread_mutex_destroy(&self.lock);
  free(self.flags);
  free(self.cursor);
  return cn_poll(job);
}

void cn_bigrams_free(cn_job *job, cn_bigrams *bigrams) {
  cn_writer_close(job, bigrams->common, CN_FAILED);
  cn_words_free(&bigrams->spellings);
  free(bigrams->spelling_counts);
  *bigrams = (cn_bigrams){0};
}
