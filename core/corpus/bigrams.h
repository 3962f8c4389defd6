// Exact counts of neighbouring words, in bounded memory.
//
// As in gensim, a bigram is known by its spelling "a_b". So (new, york_times), (new_york, times)
// and the word new_york_times share one count. Such bigrams are called ambiguous here.
#pragma once

#include "corpus/corpus.h"
#include "io/writer.h"

typedef struct {
  uint32_t first, second;
  uint64_t count; // 0 for an ambiguous bigram, whose count is under its spelling
} cn_bigram;

// All zeros is an empty result.
typedef struct {
  cn_writer *common;  // cn_bigrams in no order: the ambiguous, and those seen over `floor` times
  uint64_t plain;     // how many distinct bigrams are not ambiguous
  cn_words spellings; // of the ambiguous bigrams
  uint64_t *spelling_counts;
  size_t spellings_capacity;
} cn_bigrams;

// `memory` bounds the bytes that grow with the length of the corpus; less of it means more scans.
// Free the result even after a failure.
cn_status cn_bigrams_count(cn_job *job, const cn_corpus *corpus, uint64_t floor, size_t memory,
                           cn_bigrams *bigrams);
void cn_bigrams_free(cn_job *job, cn_bigrams *bigrams);

// Replaces the content of `spelling` with "first_second".
cn_status cn_bigram_spell(cn_job *job, const cn_words *words, cn_bigram bigram,
                          cn_buffer *spelling);
