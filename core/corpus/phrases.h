// Joins words that keep company, such as new_york, exactly as gensim's Phrases does.
#pragma once

#include "corpus/corpus.h"

// a and b are joined where (n_ab - min_count) / (n_a n_b) x L > threshold, greedily from the left.
// L is the number of distinct words and bigrams (after Mikolov et al. 2013, equation 6).
typedef struct {
  uint64_t min_count;
  double threshold; // not negative
  size_t memory;    // see cn_bigrams_count
} cn_phrase_options;

// One pass. `*phrases` is how many distinct bigrams were joined. Free `joined` even after a
// failure.
cn_status cn_phrases_join(cn_job *job, const cn_corpus *corpus, const cn_phrase_options *options,
                          cn_corpus *joined, size_t *phrases);
