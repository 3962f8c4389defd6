#include "ngrams/tokens.h"

#include "base/bytes.h"

static inline bool is_tag(cn_span name) {
  static const char *const tags[] = {"NOUN", "VERB", "ADJ", "ADV", "PRON", "DET",  "ADP",
                                     "NUM",  "CONJ", "PRT", "X",   ".",    "PROPN"};
#pragma GCC unroll 16 // each comparison becomes one of whole numbers
  for (size_t i = 0; i < CN_COUNT(tags); i++)
    if (cn_equals(name, tags[i]))
      return true;
  return false;
}

// For a token whose last underscore is at `cut`. Real words hold them too: MAX_PATH and max_x are
// plain.
static inline cn_row_kind kind_of(cn_span token, size_t cut) {
  if (cut + 1 < token.size)
    return cut > 0 && is_tag((cn_span){token.data + cut + 1, token.size - cut - 1}) ? CN_TAGGED
                                                                                    : CN_PLAIN;
  bool alone =
      token.size > 2 && token.data[0] == '_' && is_tag((cn_span){token.data + 1, token.size - 2});
  return alone ? CN_PLACEHOLDER : CN_PLAIN;
}

// Where a token's last underscore is, or its size.
static inline size_t last_underscore(cn_span token) {
  size_t cut = token.size;
  for (size_t window = 0; window < token.size; window += CN_MASK_BYTES) {
    uint64_t found = cn_mask_of(token.data + window, '_') & cn_mask_below(token.size - window);
    cut = found ? window + 63 - (size_t)__builtin_clzll(found) : cut;
  }
  return cut;
}

static void read_underscores(bool cut_tags, cn_tokens *tokens) {
  for (cn_span *word = tokens->words; word < tokens->words + tokens->count; word++) {
    size_t cut = last_underscore(*word);
    if (cut == word->size)
      continue;
    // Once one token is tagged, only a placeholder can change the kind, and it ends in an
    // underscore.
    bool telling = tokens->kind == CN_PLAIN || cut + 1 == word->size;
    cn_row_kind kind = telling ? kind_of(*word, cut) : CN_PLAIN;
    tokens->kind = CN_MAX(tokens->kind, kind);
    if (cut_tags)
      word->size =
          CN_MAX((size_t)((const char *)memchr(word->data, '_', word->size) - word->data), 1);
    else if (cut + 1 == word->size && (cn_equals(*word, "_START_") || cn_equals(*word, "_END_")))
      word->size = 0;
  }
}

bool cn_split_ngram(cn_span ngram, bool cut_tags, cn_tokens *tokens) {
  size_t count = 0, start = 0;
  uint64_t underscores = 0;
  for (size_t window = 0; window <= ngram.size; window += CN_MASK_BYTES) {
    uint64_t inside = cn_mask_below(ngram.size - window);
    underscores |= cn_mask_of(ngram.data + window, '_') & inside;
    uint64_t ends = (cn_mask_of(ngram.data + window, ' ') & inside) | (inside + 1);
    for (; ends; ends &= ends - 1) {
      size_t end = window + (size_t)__builtin_ctzll(ends);
      if (end > start && count == CN_MOST_TOKENS)
        return false;
      if (end > start)
        tokens->words[count++] = (cn_span){ngram.data + start, end - start};
      start = end + 1;
    }
  }
  tokens->count = count;
  tokens->kind = CN_PLAIN;
  if (underscores)
    read_underscores(cut_tags, tokens);
  return true;
}
