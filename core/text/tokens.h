// Where words begin and end.
#pragma once

#include "base/memory.h"

typedef enum {
  CN_TOKENS_WORDS,      // letters, marks and digits, with underscores and most apostrophes inside
  CN_TOKENS_WHITESPACE, // whatever stands between ASCII white space
} cn_token_rule;

// Text is first cut at ASCII bytes alone, which is fast, into runs. A run holds any number of
// words, usually one.
typedef enum { CN_BYTE_IN_RUN, CN_BYTE_SEPARATES, CN_BYTE_ENDS_LINE, CN_BYTE_NUL } cn_byte_class;

void cn_byte_classes(cn_token_rule rule, uint8_t classes[256]);

// Takes the next word off a run of valid UTF-8. The word is empty when none is left.
cn_span cn_next_word(cn_token_rule rule, cn_span *run);
