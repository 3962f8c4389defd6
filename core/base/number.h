// Numbers to and from text, with a decimal point whatever the locale.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CN_FLOAT_TEXT = 16, CN_DOUBLE_TEXT = 24 }; // the most bytes that printing one takes

// Returns the end of the number that starts at `text`, or `text` when there is none.
const char *cn_parse_float(const char *text, const char *end, float *value);
const char *cn_parse_double(const char *text, const char *end, double *value);

// Whether the number that starts at `text` is there and fits.
bool cn_parse_integer(const char *text, const char *end, int64_t *value);

// Writes the shortest text that reads back as `value`, and returns its end.
char *cn_print_float(char *text, float value);
char *cn_print_double(char *text, double value);
char *cn_print_integer(char *text, int64_t value); // within CN_DOUBLE_TEXT

#ifdef __cplusplus
}
#endif
