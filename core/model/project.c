#include "model/project.h"

#include <math.h>

enum { PRODUCTS_PER_PIECE = 1 << 20 };

cn_status cn_project(cn_job *job, const cn_projection *projection) {
  cn_project_kernel *kernel = CN_SIMD_PICK(cn_project_words);
  size_t words = projection->words;
  size_t step = 1 + PRODUCTS_PER_PIECE / ((projection->count + 1) * projection->model->vector_size);
  if (words <= 4 * step) {
    kernel(projection, 0, words);
    return CN_OK;
  }
#pragma omp parallel for schedule(dynamic) num_threads(job->threads)
  for (size_t first = 0; first < words; first += step)
    if (cn_poll(job) == CN_OK)
      kernel(projection, first, CN_MIN(first + step, words));
  return cn_poll(job);
}

double cn_frequency_correlation(const cn_model *model, const double *values) {
  double x_mean = 0, y_mean = 0, xx = 0, yy = 0, xy = 0;
  for (size_t id = 0; id < model->words.count; id++) { // Welford's running moments
    double seen = (double)id + 1, y = values[id];
    double x = model->counts ? log((double)CN_MAX(model->counts[id], 1)) : -log(seen);
    double x_step = x - x_mean, y_step = y - y_mean;
    x_mean += x_step / seen;
    y_mean += y_step / seen;
    xx += x_step * (x - x_mean);
    yy += y_step * (y - y_mean);
    xy += x_step * (y - y_mean);
  }
  return xx * yy > 0 ? xy / sqrt(xx * yy) : NAN;
}

void cn_pack_cosines(const double *cosines, size_t count, char *text) {
  for (size_t i = 0; i < count; i++) {
    long step = lround((fmin(fmax(cosines[i], -1), 1) + 1) * 16383);
    for (int shift = 10; shift >= 0; shift -= 5)
      *text++ = (char)('^' + ((step >> shift) & 31));
  }
}
