// cmocka, with the headers that it needs before it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#define assert_near(actual, expected, tolerance)                                                   \
  do {                                                                                             \
    double got = (actual), wanted = (expected);                                                    \
    if (!(fabs(got - wanted) <= (tolerance)))                                                      \
      fail_msg("%s is %.9g, not %.9g", #actual, got, wanted);                                      \
  } while (0)
