#include "text/tokens.h"

#include <utf8proc.h>

static bool is_ascii_alphanumeric(int32_t c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

void cn_byte_classes(cn_token_rule rule, uint8_t classes[256]) {
  for (int c = 0; c < 256; c++) {
    bool in_word = is_ascii_alphanumeric(c) || c == '\'' || c == '_' || c >= 0x80;
    bool in_run = rule == CN_TOKENS_WORDS ? in_word : c > ' ';
    classes[c] = in_run ? CN_BYTE_IN_RUN : CN_BYTE_SEPARATES;
  }
  classes['\n'] = classes['\r'] = CN_BYTE_ENDS_LINE;
  classes[0] = CN_BYTE_NUL;
}

typedef enum {
  LETTER,  // or digit: starts or continues a word
  MARK,    // continues a word
  JOINER,  // belongs to a word only between two letters
  BREAKER, // ends a word
} role;

static role role_of(int32_t point) {
  switch (point) {
  case '\'':
  case '_':
  case 0xad:   // soft hyphen
  case 0xb7:   // middle dot, as in Catalan
  case 0x2bc:  // modifier apostrophe
  case 0x200c: // zero-width non-joiner, as in Persian
  case 0x200d: // zero-width joiner, as in Indic scripts
  case 0x2019: // curly apostrophe
  case 0x2060: // word joiner
    return JOINER;
  default:
    break;
  }
  if (point < 0x80)
    return is_ascii_alphanumeric(point) ? LETTER : BREAKER;
  utf8proc_category_t category = utf8proc_category(point);
  if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME)
    return MARK;
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL ? LETTER : BREAKER;
}

cn_span cn_next_word(cn_token_rule rule, cn_span *run) {
  const char *at = run->data, *stop = at + run->size, *start = NULL, *end = NULL;
  if (rule == CN_TOKENS_WHITESPACE) {
    start = at;
    at = end = stop;
  }
  while (at < stop) {
    int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)at, stop - at, &point);
    role kind = role_of(point);
    bool after_joiner = start && end < at;
    if (start && (kind == BREAKER || (after_joiner && kind == JOINER)))
      break;
    if (!start && kind == LETTER)
      start = at;
    at += CN_MAX(size, 1);
    if (start && kind != JOINER)
      end = at;
  }
  *run = (cn_span){at, (size_t)(stop - at)};
  return start ? (cn_span){start, (size_t)(end - start)} : (cn_span){"", 0};
}
