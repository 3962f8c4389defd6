// The iteration is the dynamically weighted Halley's of Nakatsukasa, Bai and Gygi (2010). It is
// several times faster than a singular value decomposition, and uses more than one thread.
#include "align/polar.h"

#include "base/blas.h"
#include "base/memory.h"

#include <math.h>

enum { MOST_STEPS = 5 };

// The iteration expects no singular value under this share of their root sum of squares, and ends
// when their squares together lack no more than the second number of being all 1.
static const double LEAST_VALUE = 1e-6, SHORTFALL = 2e-7;

// A step takes each singular value s to s (a + b s^2) / (1 + c s^2).
typedef struct {
  double a, b, c;
} weights;

// The weights that lift the values from `least` to 1 the most, and keep them at or below 1.
static weights weights_for(double least) {
  double square = least * least, d = cbrt(4 * (1 - square) / (square * square));
  double a = sqrt(1 + d) + sqrt(8 - 4 * d + 8 * (2 - square) / (square * sqrt(1 + d))) / 2;
  double b = (a - 1) * (a - 1) / 4;
  return (weights){a, b, a + b - 1};
}

static double squares_of(const double *matrix, size_t cells) {
  double squares;
  CN_BLAS(squares = cn_blas.cblas_ddot((int)cells, matrix, 1, matrix, 1));
  return squares;
}

// The rows from `first` on of the upper triangle of I + c X'X.
static void form_tile(const double *x, int size, int first, double c, double *system) {
  double *corner = system + (size_t)first * size + first;
  int rows = CN_MIN(size - first, CN_TILE_ROWS);
  cn_blas.cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, rows, size - first, size, c,
                      x + first, size, x + first, size, 0, corner, size);
  for (size_t row = 0; row < (size_t)rows; row++)
    corner[row * size + row] += 1;
}

// Some rows of X become X (b / c + (a - b / c) (I + c X'X)^-1), given the system's Cholesky factor.
// LAPACK reads our rows as columns.
static void step_tile(double *x, int size, int rows, weights w, const double *factor,
                      double *solved) {
  size_t cells = (size_t)rows * size;
  memcpy(solved, x, cells * sizeof *x);
  cn_blas.LAPACKE_dpotrs_work(LAPACK_COL_MAJOR, 'L', size, rows, factor, size, solved, size);
  for (size_t i = 0; i < cells; i++)
    x[i] = w.b / w.c * x[i] + (w.a - w.b / w.c) * solved[i];
}

// `room` holds two matrices.
static bool step(const cn_job *job, double *x, int size, weights w, double *room) {
  double *system = room, *solved = room + (size_t)size * size;
  int problem = 0;
#pragma omp parallel num_threads(job->threads) if (size > CN_TILE_ROWS)
  {
#pragma omp for schedule(dynamic)
    for (int first = 0; first < size; first += CN_TILE_ROWS)
      CN_BLAS(form_tile(x, size, first, w.c, system));
#pragma omp single
    CN_BLAS(problem = cn_blas.LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', size, system, size));
#pragma omp for schedule(dynamic)
    for (int first = 0; first < size; first += CN_TILE_ROWS)
      CN_BLAS(step_tile(x + (size_t)first * size, size, CN_MIN(size - first, CN_TILE_ROWS), w,
                        system, solved + (size_t)first * size));
  }
  return problem == 0;
}

// Whether the iteration reached the factor.
static bool iterate(cn_job *job, const double *matrix, size_t size, double *x, double *room) {
  size_t cells = size * size;
  double norm = sqrt(squares_of(matrix, cells)), least = LEAST_VALUE;
  for (size_t i = 0; i < cells; i++)
    x[i] = matrix[i] / norm;
  for (int steps = 0; steps < MOST_STEPS && norm > 0 && cn_poll(job) == CN_OK; steps++) {
    weights w = weights_for(least);
    if (!step(job, x, (int)size, w, room))
      break;
    if ((double)size - squares_of(x, cells) <= SHORTFALL)
      return true;
    least = fmin(least * (w.a + w.b * least * least) / (1 + w.c * least * least), 1);
  }
  return false;
}

// LAPACK reads our rows as columns, so it factors the transpose, and its results, read as rows, are
// V' and U.
static cn_status decompose(cn_job *job, const double *matrix, int rows, int columns, double *factor,
                           double *room) {
  int rank = CN_MIN(rows, columns), problem;
  double *u = room, *v = u + (size_t)rows * rank, *values = v + (size_t)rank * columns;
  memcpy(factor, matrix, (size_t)rows * columns * sizeof *factor);
  CN_BLAS(problem = cn_blas.LAPACKE_dgesdd(LAPACK_COL_MAJOR, 'S', columns, rows, factor, columns,
                                           values, v, columns, u, rank));
  if (problem)
    return CN_FAIL(job, "Procrustes has no solution for these pairs");
  CN_BLAS(cn_blas.cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, columns, rank, 1, u,
                              rank, v, columns, 0, factor, columns));
  return CN_OK;
}

cn_status cn_polar_iterate(cn_job *job, const double *matrix, size_t size, double *factor,
                           bool *found) {
  double *room = cn_alloc_large(job, 2 * size * size, sizeof *room);
  *found = room && iterate(job, matrix, size, factor, room);
  free(room);
  return cn_poll(job);
}

cn_status cn_polar_factor(cn_job *job, const double *matrix, size_t rows, size_t columns,
                          double *factor) {
  bool found = false;
  if (rows == columns)
    CN_TRY(cn_polar_iterate(job, matrix, rows, factor, &found));
  if (found)
    return CN_OK;
  double *room = cn_alloc_large(job, CN_MIN(rows, columns) * (rows + columns + 1), sizeof *room);
  cn_status status =
      room ? decompose(job, matrix, (int)rows, (int)columns, factor, room) : CN_FAILED;
  free(room);
  return status;
}
