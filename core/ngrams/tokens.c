#include "ngrams/tokens.h"

#include <string.h>

#define SPAN(text)                                                                                 \
  { text, sizeof(text) - 1 }

static inline bool equals(cn_span a, cn_span b) {
  return a.size == b.size && memcmp(a.data, b.data, b.size) == 0;
}

static bool is_tag(cn_span name) {
  static const cn_span tags[] = {
      SPAN("NOUN"), SPAN("VERB"), SPAN("ADJ"), SPAN("ADV"), SPAN("PRON"), SPAN("DET"),  SPAN("ADP"),
      SPAN("NUM"),  SPAN("CONJ"), SPAN("PRT"), SPAN("X"),   SPAN("."),    SPAN("PROPN")};
#pragma GCC unroll 16 // each comparison becomes one of whole numbers
  for (size_t i = 0; i < CN_COUNT(tags); i++)
    if (equals(name, tags[i]))
      return true;
  return false;
}

static bool is_marker(cn_span token) {
  return equals(token, (cn_span)SPAN("_START_")) || equals(token, (cn_span)SPAN("_END_"));
}

// For a token that holds an underscore. Real words do too: MAX_PATH and max_x are plain.
static cn_row_kind kind_of(cn_span token) {
  size_t cut = token.size - 1;
  while (token.data[cut] != '_')
    cut--;
  if (cut + 1 < token.size)
    return cut > 0 && is_tag((cn_span){token.data + cut + 1, token.size - cut - 1}) ? CN_TAGGED
                                                                                    : CN_PLAIN;
  bool alone =
      token.size > 2 && token.data[0] == '_' && is_tag((cn_span){token.data + 1, token.size - 2});
  return alone ? CN_PLACEHOLDER : CN_PLAIN;
}

static void read_underscores(bool cut_tags, cn_tokens *tokens) {
  for (cn_span *word = tokens->words; word < tokens->words + tokens->count; word++) {
    const char *underscore = memchr(word->data, '_', word->size);
    if (!underscore)
      continue;
    cn_row_kind kind = kind_of(*word);
    tokens->kind = CN_MAX(tokens->kind, kind);
    if (cut_tags)
      word->size = CN_MAX((size_t)(underscore - word->data), 1);
    else if (is_marker(*word))
      word->size = 0;
  }
}

bool cn_split_ngram(cn_span ngram, bool cut_tags, cn_tokens *tokens) {
  tokens->count = 0;
  tokens->kind = CN_PLAIN;
  for (const char *at = ngram.data, *end = at + ngram.size; at < end;) {
    const char *space = memchr(at, ' ', (size_t)(end - at));
    size_t size = (size_t)((space ? space : end) - at);
    if (size && tokens->count == CN_MOST_TOKENS)
      return false;
    if (size)
      tokens->words[tokens->count++] = (cn_span){at, size};
    at += size + 1;
  }
  if (memchr(ngram.data, '_', ngram.size))
    read_underscores(cut_tags, tokens);
  return true;
}
