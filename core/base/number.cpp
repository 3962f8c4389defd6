#include "base/number.h"

#include <charconv>
#include <fast_float/fast_float.h>

const char *cn_parse_float(const char *text, const char *end, float *value) {
  return fast_float::from_chars(text, end, *value).ptr;
}

char *cn_print_float(char *text, float value) {
  return std::to_chars(text, text + CN_FLOAT_TEXT, value).ptr;
}

char *cn_print_double(char *text, double value) {
  return std::to_chars(text, text + CN_DOUBLE_TEXT, value).ptr;
}
