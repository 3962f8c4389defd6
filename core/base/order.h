// Order statistics of an array of numbers.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Fills `places` with where the `k` largest (or smallest) values are, best first and ties to the
// earlier place. `k` is at most `count`.
void cn_top_places(const double *values, size_t count, bool smallest, size_t k, size_t *places);

// The value that a `share` of the values lies below, interpolated as R and NumPy do by default.
// `count` is at least 1, and `scratch` has room for that many places.
double cn_quantile(const double *values, size_t count, double share, size_t *scratch);
