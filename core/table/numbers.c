#include "table/numbers.h"

#include "base/number.h"

#include <math.h>

enum { MOST_CHARACTERS = 400 };

// Copies a number from `rest` to `plain`, as a program would write it.
typedef struct {
  cn_span rest;
  size_t size;
  char plain[MOST_CHARACTERS];
} scanner;

static inline bool skip(scanner *self, const char *wanted) {
  if (!cn_starts_with(self->rest, wanted))
    return false;
  self->rest = (cn_span){self->rest.data + strlen(wanted), self->rest.size - strlen(wanted)};
  return true;
}

static inline size_t take_digits(scanner *self) {
  size_t count = 0;
  for (; count < self->rest.size && (unsigned)(self->rest.data[count] - '0') < 10; count++)
    self->plain[self->size + count] = self->rest.data[count];
  self->size += count;
  self->rest = (cn_span){self->rest.data + count, self->rest.size - count};
  return count;
}

static inline void take_sign(scanner *self) {
  if (skip(self, "-") || skip(self, "\u2212"))
    self->plain[self->size++] = '-';
  else
    skip(self, "+");
}

// The kind of mark between groups of digits that comes next, or 0.
static inline char skip_grouping(scanner *self, char decimal) {
  if (decimal == '.' ? skip(self, ",") : skip(self, "."))
    return ',';
  if (skip(self, " ") || skip(self, "\u00a0") || skip(self, "\u202f"))
    return ' ';
  return skip(self, "'") || skip(self, "\u2019") ? '\'' : 0;
}

// The digits before the decimal mark, which may be none.
static inline bool take_whole(scanner *self, char decimal) {
  const char *first = self->rest.data;
  size_t count = take_digits(self);
  char grouping = skip_grouping(self, decimal);
  if (!grouping)
    return count < 2 || *first != '0';
  if (count == 0 || count > 3 || *first == '0')
    return false;
  char next = grouping;
  while (next == grouping && take_digits(self) == 3)
    next = skip_grouping(self, decimal);
  return next == 0;
}

static bool read_infinity(cn_span text, cn_number *number) {
  bool negative = cn_starts_with(text, "-");
  text = (cn_span){text.data + negative, text.size - negative};
  if (!cn_equals(text, "inf") && !cn_equals(text, "Inf"))
    return false;
  if (number)
    *number = (cn_number){.real = negative ? -INFINITY : INFINITY};
  return true;
}

bool cn_read_number(cn_span text, char decimal, cn_number *number) {
  if (text.size > MOST_CHARACTERS)
    return false;
  scanner self;
  self.rest = text;
  self.size = 0;
  take_sign(&self);
  size_t sign = self.size;
  if (!take_whole(&self, decimal))
    return false;
  size_t whole_end = self.size, digits = whole_end - sign;
  if (decimal == '.' ? skip(&self, ".") : skip(&self, ",")) {
    self.plain[self.size++] = '.';
    digits += take_digits(&self);
  }
  if (digits == 0)
    return read_infinity(text, number);
  if (skip(&self, "e") || skip(&self, "E")) {
    self.plain[self.size++] = 'e';
    take_sign(&self);
    if (take_digits(&self) == 0)
      return false;
  }
  const char *end = self.plain + self.size;
  if (self.rest.size == 0 && number) {
    number->whole = self.size == whole_end && cn_parse_integer(self.plain, end, &number->integer);
    if (!number->whole)
      cn_parse_double(self.plain, end, &number->real);
  }
  return self.rest.size == 0;
}

bool cn_is_gap(cn_span text) {
  enum { LONGEST = 7 };
  char letters[LONGEST];
  if (text.size > LONGEST)
    return false;
  for (size_t i = 0; i < text.size; i++)
    letters[i] = (char)(text.data[i] >= 'A' && text.data[i] <= 'Z' ? text.data[i] | 32 : text.data[i]);
  static const char *const names[] = {"",        "na", "n/a", "nan", "null",   "none",  "#n/a",
                                      "#div/0!", "-",  "--",  ".",   "\u2013", "\u2014"};
#pragma GCC unroll 16 // each comparison becomes one of whole numbers
  for (size_t i = 0; i < CN_COUNT(names); i++)
    if (cn_equals((cn_span){letters, text.size}, names[i]))
      return true;
  return false;
}
