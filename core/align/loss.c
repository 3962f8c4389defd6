#include "align/loss.h"

#include "base/blas.h"

enum { BATCH_PAIRS = 1024, TILE_ROWS = 104 };

void cn_add_product(const cn_job *job, double scale, const double *a, const double *b, size_t depth,
                    size_t rows, size_t columns, double *product) {
#pragma omp parallel for num_threads(job->threads) schedule(dynamic) if (rows > TILE_ROWS)
  for (size_t first = 0; first < rows; first += TILE_ROWS)
    CN_BLAS(cn_blas.cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans,
                                (int)CN_MIN(rows - first, TILE_ROWS), (int)columns, (int)depth,
                                scale, a + first, (int)rows, b, (int)columns, 1,
                                product + first * columns, (int)columns));
}

void cn_moments_free(cn_moments *moments) {
  free(moments->gram);
  free(moments->cross);
  *moments = (cn_moments){0};
}

cn_status cn_moments_of(cn_job *job, cn_rows words, cn_rows translations, const cn_mapping *mapping,
                        cn_moments *moments) {
  CN_TRY(cn_blas_load(job));
  size_t from = moments->from_size = mapping->from_size, to = moments->to_size = mapping->to_size;
  moments->gram = cn_alloc(job, from * from, sizeof(double));
  moments->cross = cn_alloc(job, from * to, sizeof(double));
  double *x = cn_alloc_large(job, BATCH_PAIRS * from, sizeof *x);
  double *z = cn_alloc_large(job, BATCH_PAIRS * to, sizeof *z);
  double share = 1.0 / (double)words.count;
  for (size_t first = 0; first < words.count && cn_poll(job) == CN_OK; first += BATCH_PAIRS) {
    size_t count = cn_rows_load(words, first, BATCH_PAIRS, mapping->from_mean, x);
    cn_rows_load(translations, first, BATCH_PAIRS, mapping->to_mean, z);
    for (size_t i = 0; i < count * to; i++)
      moments->squares += share * z[i] * z[i];
    cn_add_product(job, share, x, x, count, from, from, moments->gram);
    cn_add_product(job, share, x, z, count, from, to, moments->cross);
  }
  free(x);
  free(z);
  return cn_poll(job);
}

double cn_loss_and_gradient(const cn_job *job, const cn_moments *moments, const double *matrix,
                            double *gradient) {
  size_t from = moments->from_size, cells = from * moments->to_size;
  for (size_t i = 0; i < cells; i++)
    gradient[i] = -2 * moments->cross[i];
  cn_add_product(job, 2, moments->gram, matrix, from, from, moments->to_size, gradient);
  // The loss is <W, gram W - 2 cross> + squares. Rounding may take a perfect fit below zero.
  double loss = moments->squares;
  for (size_t i = 0; i < cells; i++)
    loss += matrix[i] * (gradient[i] / 2 - moments->cross[i]);
  return loss < 0 ? 0 : loss;
}
