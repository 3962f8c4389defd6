#include "model/derive.h"

#include "base/blas.h"

#include <math.h>

// Rows in a call to OpenBLAS. It is fixed, so that threads cannot change the rounding.
enum { TILE = 256 };

static size_t id_of(cn_rows rows, size_t row) {
  return rows.ids ? rows.ids[row] : row;
}

size_t cn_rows_load(cn_rows rows, size_t first, size_t most, const double *mean, double *tile) {
  size_t size = rows.model->vector_size, count = CN_MIN(most, rows.count - first);
  for (size_t row = 0; row < count; row++) {
    size_t id = id_of(rows, first + row);
    const float *numbers = cn_model_row(rows.model, id);
    double scale = rows.unit ? rows.model->scales[id] : 1;
    for (size_t d = 0; d < size; d++)
      tile[row * size + d] = numbers[d] * scale - (mean ? mean[d] : 0);
  }
  return count;
}

cn_status cn_rows_mean(cn_job *job, cn_rows rows, double *mean) {
  size_t size = rows.model->vector_size;
  double *tile = cn_alloc_large(job, TILE * size, sizeof *tile);
  for (size_t d = 0; d < size; d++)
    mean[d] = 0;
  for (size_t first = 0; first < rows.count && cn_poll(job) == CN_OK; first += TILE)
    for (size_t row = 0, count = cn_rows_load(rows, first, TILE, NULL, tile); row < count; row++)
      for (size_t d = 0; d < size; d++)
        mean[d] += tile[row * size + d];
  for (size_t d = 0; d < size; d++)
    mean[d] /= (double)rows.count;
  free(tile);
  return cn_poll(job);
}

// Adds to the upper triangle of `covariance`.
static cn_status add_covariance(cn_job *job, cn_rows rows, const double *mean, double *covariance) {
  int size = (int)rows.model->vector_size;
  double *tile = cn_alloc_large(job, TILE * (size_t)size, sizeof *tile);
  for (size_t first = 0; first < rows.count && cn_poll(job) == CN_OK; first += TILE) {
    int count = (int)cn_rows_load(rows, first, TILE, mean, tile);
    CN_BLAS(cn_blas.cblas_dsyrk(CblasColMajor, CblasUpper, CblasNoTrans, size, count,
                                1 / ((double)rows.count - 1), tile, size, 1, covariance, size));
  }
  free(tile);
  return cn_poll(job);
}

static void copy_pointing_up(const double *from, size_t size, double *to) {
  size_t largest = 0;
  for (size_t d = 1; d < size; d++)
    largest = fabs(from[d]) > fabs(from[largest]) ? d : largest;
  for (size_t d = 0; d < size; d++)
    to[d] = from[largest] < 0 ? -from[d] : from[d];
}

// `matrix` has room for the covariance, whose eigenvectors replace it, and then its eigenvalues.
static cn_status decompose(cn_job *job, cn_rows rows, const double *mean, double *matrix) {
  size_t size = rows.model->vector_size;
  CN_TRY(add_covariance(job, rows, mean, matrix));
  int problem;
  CN_BLAS(problem = cn_blas.LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'U', (int)size, matrix, (int)size,
                                           matrix + size * size));
  return problem ? CN_FAIL(job, "LAPACK found no principal components (code %d)", problem) : CN_OK;
}

cn_status cn_rows_components(cn_job *job, cn_rows rows, const double *mean, size_t count,
                             double *components, double *variances) {
  size_t size = rows.model->vector_size;
  // LAPACK works in twice the room of the covariance.
  CN_TRY(cn_check_memory(job, 3.0 * (double)(size * size * sizeof(double)), "PCA",
                         "use shorter vectors"));
  CN_TRY(cn_blas_load(job));
  double *matrix = cn_alloc(job, size * (size + 1), sizeof *matrix);
  cn_status status = matrix ? decompose(job, rows, mean, matrix) : CN_FAILED;
  for (size_t i = 0; i < size && status == CN_OK; i++) {
    size_t ascending = size - 1 - i;
    variances[i] = fmax(matrix[size * size + ascending], 0);
    if (i < count)
      copy_pointing_up(matrix + ascending * size, size, components + i * size);
  }
  free(matrix);
  return status;
}

// `tile` has room for TILE rows before the map and TILE after it.
static void map_tile(cn_rows rows, size_t first, cn_affine map, double *tile, cn_model *made) {
  size_t size = rows.model->vector_size, count = cn_rows_load(rows, first, TILE, map.mean, tile);
  double *mapped = map.matrix ? tile + TILE * size : tile;
  if (map.matrix)
    CN_BLAS(cn_blas.cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)count, (int)map.size,
                                (int)size, 1, tile, (int)size, map.matrix, (int)size, 0, mapped,
                                (int)map.size));
  for (size_t row = 0; map.shift && row < count; row++)
    for (size_t d = 0; d < made->vector_size; d++)
      mapped[row * made->vector_size + d] += map.shift[d];
  for (size_t i = 0; i < count * made->vector_size; i++)
    made->vectors[first * made->vector_size + i] = (float)mapped[i];
}

static cn_status map_rows(cn_job *job, cn_rows rows, cn_affine map, cn_model *made) {
  if (map.matrix)
    CN_TRY(cn_blas_load(job));
  size_t room = TILE * (rows.model->vector_size + made->vector_size);
#pragma omp parallel num_threads(job->threads) if (rows.count > TILE)
  {
    double *tile = cn_alloc_large(job, room, sizeof *tile);
#pragma omp for schedule(dynamic)
    for (size_t first = 0; first < rows.count; first += TILE)
      if (cn_poll(job) == CN_OK)
        map_tile(rows, first, map, tile, made);
    free(tile);
  }
  return cn_poll(job);
}

cn_status cn_model_like(cn_job *job, cn_rows rows, size_t vector_size, cn_model *made) {
  const cn_model *model = rows.model;
  CN_TRY(cn_check_memory(job, (double)(rows.count * vector_size * sizeof(float)), "the new model",
                         "keep fewer words"));
  CN_TRY(cn_words_copy(job, &model->words, rows.ids, rows.count, &made->words));
  if (made->words.count != rows.count)
    return CN_FAIL(job, "a model cannot hold a word twice");
  made->vector_size = vector_size;
  made->vectors = cn_alloc_large(job, rows.count, made->vector_size * sizeof *made->vectors);
  made->counts = model->counts ? cn_alloc(job, rows.count, sizeof *made->counts) : NULL;
  CN_TRY(cn_poll(job));
  for (size_t row = 0; made->counts && row < rows.count; row++)
    made->counts[row] = model->counts[id_of(rows, row)];
  return CN_OK;
}

cn_status cn_model_derive(cn_job *job, cn_rows rows, cn_affine map, cn_model *made) {
  const cn_model *model = rows.model;
  CN_TRY(cn_model_like(job, rows, map.matrix ? map.size : model->vector_size, made));
  CN_TRY(map_rows(job, rows, map, made));
  CN_TRY(cn_model_finish(job, made, "the new model", NULL));
  made->cased = model->cased; // a few of its words need not show it
  return CN_OK;
}
