#include "model/moments.h"

#include "base/blas.h"

#include <math.h>

enum {
  BATCH = 512,             // rows in a product
  MOST_ROOM = 1 << 30,     // bytes for all the threads
  THREAD_WORK = 100 << 20, // the least that is worth waking a thread for, in bytes multiplied
};

// One side's rows, and what they are multiplied by so that floats can hold their products.
typedef struct {
  cn_rows rows;
  size_t size;
  double factor;
} side;

typedef struct {
  side x, z;
  cn_moment_options options;
  size_t number_bytes;
} plan;

// A batch of rows and its products, all floats or all doubles.
typedef struct {
  char *x, *z, *gram, *cross;
  double x_squares, z_squares;
} batch;

void cn_moments_free(cn_moments *moments) {
  free(moments->gram);
  free(moments->cross);
  *moments = (cn_moments){0};
}

static side side_of(cn_rows rows, bool as_floats) {
  side found = {rows, rows.model ? rows.model->vector_size : 0, 1};
  for (size_t row = 0; as_floats && rows.model && !rows.unit && row < rows.count; row++) {
    double scale = rows.model->scales[cn_rows_id(rows, row)];
    found.factor = row ? CN_MIN(found.factor, scale) : scale;
  }
  found.factor = ldexp(1, ilogb(found.factor)); // a power of two rounds nothing
  return found;
}

// Loads a batch of a side. Returns the sum of its squares, which only pairs need.
static double load(const plan *self, side from, size_t first, void *tile) {
  if (from.size == 0)
    return 0;
  bool floats = self->options.as_floats;
  size_t rows = floats ? cn_rows_load_floats(from.rows, first, BATCH, from.factor, tile)
                       : cn_rows_load(from.rows, first, BATCH, tile);
  size_t count = self->z.size ? rows * from.size : 0;
  return floats ? cn_squares_of(tile, count) : cn_blas.cblas_ddot((int)count, tile, 1, tile, 1);
}

#define CALL(name, ...)                                                                            \
  (self->options.as_floats ? cn_blas.cblas_s##name(__VA_ARGS__)                                    \
                           : cn_blas.cblas_d##name(__VA_ARGS__))

// Of the gram matrix it fills the upper triangle.
static void multiply(const plan *self, size_t first, batch *own) {
  int from = (int)self->x.size, to = (int)self->z.size;
  int count = (int)CN_MIN(self->x.rows.count - first, BATCH);
  void *x = own->x, *z = own->z;
  own->x_squares = load(self, self->x, first, x);
  own->z_squares = load(self, self->z, first, z);
  if (self->options.gram)
    CALL(syrk, CblasRowMajor, CblasUpper, CblasTrans, from, count, 1, x, from, 0, (void *)own->gram,
         from);
  if (to)
    CALL(gemm, CblasRowMajor, CblasTrans, CblasNoTrans, from, to, count, 1, x, from, z, to, 0,
         (void *)own->cross, to);
}

static void add_numbers(const plan *self, const void *numbers, size_t first, size_t end,
                        double *sums) {
  bool floats = self->options.as_floats;
  for (size_t i = first; i < end; i++)
    sums[i] += floats ? ((const float *)numbers)[i] : ((const double *)numbers)[i];
}

static void add_batch(const plan *self, const batch *own, cn_moments *sums) {
  size_t from = self->x.size;
  for (size_t row = 0; self->options.gram && row < from; row++)
    add_numbers(self, own->gram, row * from + row, (row + 1) * from, sums->gram);
  add_numbers(self, own->cross, 0, from * self->z.size, sums->cross);
  sums->from_squares += own->x_squares;
  sums->to_squares += own->z_squares;
}

// For so many rows, where a thread needs `room` bytes and a row gives `products` bytes.
static int threads_for(const cn_job *job, size_t rows, size_t room, size_t products) {
  size_t useful = CN_MIN((rows + BATCH - 1) / BATCH, MOST_ROOM / (room + 1) + 1);
  useful = CN_MIN(useful, rows * products / THREAD_WORK + 1);
  return (int)CN_MAX(CN_MIN((size_t)job->threads, useful), 1);
}

static void add_batches(cn_job *job, const plan *self, cn_moments *sums) {
  size_t from = self->x.size * self->number_bytes, to = self->z.size * self->number_bytes;
  size_t count = self->x.rows.count, held = CN_MIN(count, BATCH);
  size_t gram = self->options.gram ? self->x.size * from : 0;
  size_t bytes = held * (from + to) + gram + self->x.size * to;
#pragma omp parallel num_threads(threads_for(job, count, bytes, gram + self->x.size * to))
  {
    batch own = {.x = cn_alloc_large(job, bytes, 1)};
    if (own.x) {
      own.z = own.x + held * from;
      own.gram = own.z + held * to;
      own.cross = own.gram + gram;
    }
#pragma omp for ordered schedule(dynamic)
    for (size_t first = 0; first < count; first += BATCH) {
      bool wanted = own.x && cn_poll(job) == CN_OK;
      if (wanted)
        CN_BLAS(multiply(self, first, &own));
#pragma omp ordered
      if (wanted)
        add_batch(self, &own, sums);
    }
    free(own.x);
  }
}

static void sums_to_means(const plan *self, cn_moments *moments) {
  size_t from = self->x.size;
  double x = 1 / self->x.factor, z = 1 / self->z.factor, share = 1 / (double)self->x.rows.count;
  for (size_t i = 0; moments->gram && i < from; i++)
    for (size_t j = i; j < from; j++)
      moments->gram[j * from + i] = moments->gram[i * from + j] *= x * x * share;
  for (size_t i = 0; i < from * self->z.size; i++)
    moments->cross[i] *= x * z * share;
  moments->from_squares *= x * x * share;
  moments->to_squares *= z * z * share;
}

cn_status cn_moments_of(cn_job *job, cn_rows x, cn_rows z, cn_moment_options options,
                        cn_moments *moments) {
  CN_TRY(cn_blas_load(job));
  plan self = {side_of(x, options.as_floats), side_of(z, options.as_floats), options,
               options.as_floats ? sizeof(float) : sizeof(double)};
  size_t from = self.x.size, to = self.z.size;
  *moments = (cn_moments){.from_size = from,
                          .to_size = to,
                          .gram = options.gram ? cn_alloc(job, from * from, sizeof(double)) : NULL,
                          .cross = cn_alloc(job, from * to, sizeof(double))};
  CN_TRY(cn_poll(job));
  add_batches(job, &self, moments);
  sums_to_means(&self, moments);
  return cn_poll(job);
}
