#include "base/order.h"

typedef struct {
  const double *values;
  double sign;
} ranking;

static bool worse(ranking by, size_t a, size_t b) {
  double first = by.sign * by.values[a], second = by.sign * by.values[b];
  return first < second || (first == second && a > b);
}

// `heap` keeps its worst place at the root; puts `place` at `at` or below it.
static void sink(ranking by, size_t *heap, size_t size, size_t at, size_t place) {
  for (size_t child; (child = 2 * at + 1) < size; at = child) {
    child += child + 1 < size && worse(by, heap[child + 1], heap[child]);
    if (!worse(by, heap[child], place))
      break;
    heap[at] = heap[child];
  }
  heap[at] = place;
}

void cn_top_places(const double *values, size_t count, bool smallest, size_t k, size_t *places) {
  ranking by = {values, smallest ? -1 : 1};
  for (size_t place = k; place-- > 0;)
    sink(by, places, k, place, place);
  for (size_t place = k; k && place < count; place++)
    if (worse(by, places[0], place))
      sink(by, places, k, 0, place);
  for (size_t size = k; size-- > 1;) {
    size_t last = places[size];
    places[size] = places[0];
    sink(by, places, size, 0, last);
  }
}

double cn_quantile(const double *values, size_t count, double share, size_t *scratch) {
  double place = (double)(count - 1) * share;
  size_t lower = (size_t)place, upper = lower + (place > (double)lower);
  bool rising = share <= 0.5; // orders only the nearer end
  cn_top_places(values, count, rising, rising ? upper + 1 : count - lower, scratch);
  double below = values[scratch[rising ? lower : count - 1 - lower]];
  double above = values[scratch[rising ? upper : count - 1 - upper]];
  return below == above ? below : below + (above - below) * (place - (double)lower);
}
