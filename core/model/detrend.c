#include "model/detrend.h"

// `sum` and `row` have room for one vector each, and `sum` starts at zero.
static void detrend(cn_job *job, cn_rows rows, size_t reach, double *sum, double *row,
                    cn_model *made) {
  size_t size = made->vector_size, from = 0, to = 0; // `sum` holds the rows from `from` up to `to`
  for (size_t i = 0; i < rows.count && cn_poll(job) == CN_OK; i++) {
    for (; to < rows.count && to <= i + reach; to++) {
      cn_rows_load(rows, to, 1, row);
      for (size_t d = 0; d < size; d++)
        sum[d] += row[d];
    }
    if (from + reach < i) {
      cn_rows_load(rows, from++, 1, row);
      for (size_t d = 0; d < size; d++)
        sum[d] -= row[d];
    }
    cn_rows_load(rows, i, 1, row);
    for (size_t d = 0; d < size; d++)
      made->vectors[i * size + d] = (float)(row[d] - sum[d] / (double)(to - from));
  }
}

cn_status cn_model_detrend(cn_job *job, cn_rows rows, size_t reach, cn_model *made) {
  size_t size = rows.model->vector_size;
  CN_TRY(cn_model_like(job, rows, size, made));
  double *room = cn_alloc(job, 2 * size, sizeof *room);
  if (room)
    detrend(job, rows, reach, room, room + size, made);
  free(room);
  CN_TRY(cn_poll(job));
  return cn_model_finish(job, made, "the model", NULL);
}
