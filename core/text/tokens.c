#include "text/tokens.h"

#include <string.h>
#include <strings.h>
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

// French and Italian words that lose their vowel before another word: l'homme, dell'arte.
static const char *const ELIDED[] = {"c",   "d",    "j",     "l",      "m",      "n",      "s",
                                     "t",   "qu",   "jusqu", "lorsqu", "puisqu", "quoiqu", "un",
                                     "all", "dall", "dell",  "nell",   "sull",   "quest",  "quell"};

static bool starts_with_vowel(const char *at, const char *stop) {
  int32_t point, parts[4];
  if (at == stop || utf8proc_iterate((const uint8_t *)at, stop - at, &point) < 0)
    return false;
  utf8proc_decompose_char(utf8proc_tolower(point), parts, CN_COUNT(parts), UTF8PROC_DECOMPOSE,
                          NULL);
  return parts[0] == 0xe6 || parts[0] == 0x153 || // the ligatures ae and oe
         (parts[0] >= 'a' && parts[0] <= 'z' && strchr("aeiouyh", parts[0]));
}

// Whether an apostrophe between `word` and `next` parts two words.
static bool is_elision(cn_span word, const char *next, const char *stop) {
  for (size_t i = 0; i < CN_COUNT(ELIDED); i++)
    if (strlen(ELIDED[i]) == word.size && strncasecmp(ELIDED[i], word.data, word.size) == 0)
      return starts_with_vowel(next, stop);
  return false;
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
    bool apostrophe = point == '\'' || point == 0x2019 || point == 0x2bc;
    if (start && apostrophe && is_elision((cn_span){start, (size_t)(at - start)}, at + size, stop))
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
