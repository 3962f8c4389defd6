#include "align/loss.h"

#include "base/blas.h"

void cn_add_product(const cn_job *job, double scale, const double *a, const double *b, size_t depth,
                    size_t rows, size_t columns, double *product) {
#pragma omp parallel for num_threads(job->threads) schedule(dynamic) if (rows > CN_TILE_ROWS)
  for (size_t first = 0; first < rows; first += CN_TILE_ROWS)
    CN_BLAS(cn_blas.cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans,
                                (int)CN_MIN(rows - first, CN_TILE_ROWS), (int)columns, (int)depth,
                                scale, a + first, (int)rows, b, (int)columns, 1,
                                product + first * columns, (int)columns));
}

double cn_loss_and_gradient(const cn_job *job, const cn_moments *moments, const double *matrix,
                            double *gradient) {
  size_t from = moments->from_size, cells = from * moments->to_size;
  for (size_t i = 0; i < cells; i++)
    gradient[i] = -2 * moments->cross[i];
  cn_add_product(job, 2, moments->gram, matrix, from, from, moments->to_size, gradient);
  // The loss is <W, gram W - 2 cross> + to_squares. Rounding may take a perfect fit below zero.
  double loss = moments->to_squares;
  for (size_t i = 0; i < cells; i++)
    loss += matrix[i] * (gradient[i] / 2 - moments->cross[i]);
  return loss < 0 ? 0 : loss;
}

double cn_loss_of_rotation(const cn_moments *moments, const double *matrix) {
  double matched;
  CN_BLAS(matched = cn_blas.cblas_ddot((int)(moments->from_size * moments->to_size), matrix, 1,
                                       moments->cross, 1));
  double loss = moments->from_squares + moments->to_squares - 2 * matched;
  return loss < 0 ? 0 : loss;
}
