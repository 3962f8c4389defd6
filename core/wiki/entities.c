// HTML entities. Those that can be part of a word become their character, and the rest a space.
#include "wiki/stages.h"

#include <utf8proc.h>

enum { LONGEST_NAME = 32, SMALL_ALPHA = 0x3b1 };

// clang-format off
static const char *const NAMES[] = {
    "amp", "apos", "rsquo", "shy", "zwj", "zwnj", "szlig", "aelig", "oelig", "oslash", "eth",
    "thorn", "micro", NULL};
static const int32_t POINTS[] = {
    '&', '\'', 0x2019, 0xad, 0x200d, 0x200c, 0xdf, 0xe6, 0x153, 0xf8, 0xf0, 0xfe, 0xb5};
static const char *const GREEK[] = {
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda",
    "mu", "nu", "xi", "omicron", "pi", "rho", "sigmaf", "sigma", "tau", "upsilon", "phi", "chi",
    "psi", "omega", NULL};
// "eacute" is a letter and the name of a combining mark.
static const char *const ACCENTS[] = {
    "grave", "acute", "circ", "tilde", "uml", "ring", "caron", "cedil", NULL};
static const int32_t MARKS[] = {0x300, 0x301, 0x302, 0x303, 0x308, 0x30a, 0x30c, 0x327};
// clang-format on

static void put(cn_stage *stage, int32_t point) {
  stage->out += utf8proc_encode_char(point, (uint8_t *)stage->out);
}

static void put_named(cn_stage *stage, cn_span name) {
  int plain = cn_find_name(NAMES, name), greek = cn_find_name(GREEK, name);
  int accent = cn_find_name(ACCENTS, (cn_span){name.data + 1, name.size - 1});
  if (accent >= 0) {
    put(stage, name.data[0]);
    put(stage, MARKS[accent]);
    return;
  }
  int32_t point = plain >= 0 ? POINTS[plain] : greek >= 0 ? SMALL_ALPHA + greek : ' ';
  put(stage, name.data[0] <= 'Z' ? utf8proc_toupper(point) : point);
}

void cn_take_entity(cn_stage *stage) {
  bool numeric = stage->at[1] == '#';
  const char *name = stage->at + 1 + numeric, *end = name;
  while (end - name < LONGEST_NAME && (cn_is_letter(*end) || cn_is_digit(*end)))
    end++;
  if (*end != ';' || end - name < 2 - numeric) {
    *stage->out++ = *stage->at++;
    return;
  }
  stage->at = end + 1;
  if (!numeric) {
    put_named(stage, (cn_span){name, (size_t)(end - name)});
    return;
  }
  bool hexadecimal = (*name | 32) == 'x';
  long point = strtol(name + hexadecimal, NULL, hexadecimal ? 16 : 10);
  bool valid = point > ' ' && point <= INT32_MAX && utf8proc_codepoint_valid((int32_t)point);
  put(stage, valid ? (int32_t)point : ' ');
}
