#include "model/project.h"

#include "base/simd.h"

#include <math.h>

// Every build sums in LANES lanes, whatever its width, so all give the same bytes.
enum { LANES = 8, WIDTH = CN_WIDTH / 2, PARTS = LANES / WIDTH, MOST_AT_ONCE = 4 };

typedef double doubles __attribute__((vector_size(8 * WIDTH), aligned(8), may_alias));

CN_INLINE doubles widen(const float *numbers) {
#if CN_WIDTH == 16
  return _mm512_cvtps_pd(_mm256_loadu_ps(numbers));
#elif CN_WIDTH == 8
  return _mm256_cvtps_pd(_mm_loadu_ps(numbers));
#else
  return (doubles){numbers[0], numbers[1]};
#endif
}

// The row's products with `count` directions, or with itself when `directions` is NULL.
CN_INLINE void dots(const float *row, size_t size, const double *directions, int count,
                    double *products) {
  doubles sums[MOST_AT_ONCE][PARTS] = {0};
  size_t whole = size - size % LANES;
  for (size_t start = 0; start < whole; start += LANES) {
    CN_UNROLLED for (size_t part = 0; part < PARTS; part++) {
      size_t d = start + part * WIDTH;
      doubles numbers = widen(row + d);
      CN_UNROLLED for (int i = 0; i < count; i++) {
        sums[i][part] +=
            numbers * (directions ? *(const doubles *)(directions + i * size + d) : numbers);
      }
    }
  }
  CN_UNROLLED for (int i = 0; i < count; i++) {
    double sum = 0;
    CN_UNROLLED for (int lane = 0; lane < LANES; lane++) {
      sum += sums[i][lane / WIDTH][lane % WIDTH];
    }
    for (size_t d = whole; d < size; d++)
      sum += row[d] * (directions ? directions[i * size + d] : row[d]);
    products[i] = sum;
  }
}

void CN_SIMD_NAME(cn_project_words)(const cn_projection *projection, size_t first, size_t end) {
  size_t size = projection->model->vector_size, count = projection->count;
  for (size_t word = first; word < end; word++) {
    const float *row =
        cn_model_row(projection->model, projection->ids ? projection->ids[word] : word);
    double *cosines = projection->cosines + word * count, squares;
    size_t i = 0;
    dots(row, size, NULL, 1, &squares);
    for (; i + MOST_AT_ONCE <= count; i += MOST_AT_ONCE)
      dots(row, size, projection->directions + i * size, MOST_AT_ONCE, cosines + i);
    for (; i < count; i++)
      dots(row, size, projection->directions + i * size, 1, cosines + i);
    double scale = 1 / sqrt(squares);
    for (i = 0; i < count; i++)
      cosines[i] *= scale;
  }
}
