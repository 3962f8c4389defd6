// The cosines between two sets add up to the product of the sets' sums of unit vectors, so a pair
// takes time in k, not in k x k.
#include "search/overlap.h"

#include "search/search.h"

#include <string.h>

enum { NEIGHBOURS_AT_ONCE = 1 << 22 };

static void sum_units(const cn_model *model, const uint32_t *ids, size_t count, double *sum) {
  size_t size = model->vector_size;
  memset(sum, 0, size * sizeof *sum);
  for (size_t i = 0; i < count; i++) {
    const float *row = cn_model_row(model, ids[i]);
    double scale = model->scales[ids[i]];
    for (size_t j = 0; j < size; j++)
      sum[j] += scale * row[j];
  }
}

// `sets` is 2 x k, and `sums` is room for 2 x vector_size.
static double overlap_of(const cn_model *model, const uint32_t *sets, size_t k, double *sums) {
  double *first = sums, *second = sums + model->vector_size, across = 0, within = 0;
  sum_units(model, sets, k, first);
  sum_units(model, sets + k, k, second);
  for (size_t j = 0; j < model->vector_size; j++) {
    across += first[j] * second[j];
    within += first[j] * first[j] + second[j] * second[j];
  }
  double count = (double)k;
  return (across / (count * count)) / ((within - 2 * count) / (2 * count * (count - 1)));
}

cn_status cn_overlap(cn_job *job, const cn_model *model, const uint32_t *ids, size_t pairs,
                     size_t k, double *overlaps) {
  if (k < 2 || k >= model->words.count)
    return CN_FAIL(job, "k must be at least 2, and less than the model's %zu words",
                   (size_t)model->words.count);
  double *sums = cn_alloc(job, 2 * model->vector_size, sizeof *sums);
  size_t batch = NEIGHBOURS_AT_ONCE / (2 * k) + 1;
  cn_status status = sums ? CN_OK : CN_FAILED;
  for (size_t done = 0; done < pairs && status == CN_OK; done += batch) {
    cn_queries queries = {
        .count = 2 * CN_MIN(batch, pairs - done), .model = model, .ids = ids + 2 * done};
    cn_neighbours found = {0};
    status = cn_nearest(job, queries, (cn_search){.model = model, .k = k}, &found);
    for (size_t i = 0; i < queries.count / 2 && status == CN_OK; i++) {
      overlaps[done + i] = overlap_of(model, found.ids + 2 * i * k, k, sums);
      status = cn_poll(job);
    }
    cn_neighbours_free(&found);
  }
  free(sums);
  return status;
}
