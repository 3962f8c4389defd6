// The loss and its gradient, against the sum over pairs as the paper writes it.
#include "check.h"

#include "align/loss.h"
#include "base/random.h"

// More pairs than a batch and more numbers than a tile, neither a multiple.
enum { PAIRS = 1100, FROM = 110, TO = 7, CELLS = FROM * TO };

static float x[PAIRS * FROM], z[PAIRS * TO];
static double matrix[CELLS], gradient[CELLS];

static double plain_loss(void) {
  double sum = 0;
  for (size_t pair = 0; pair < PAIRS; pair++)
    for (size_t j = 0; j < TO; j++) {
      double error = -z[pair * TO + j];
      for (size_t i = 0; i < FROM; i++)
        error += x[pair * FROM + i] * matrix[i * TO + j];
      sum += error * error;
    }
  return sum / PAIRS;
}

static void gradient_equals_a_numerical_one(void **state) {
  (void)state;
  cn_random stream = {1};
  for (size_t i = 0; i < CN_COUNT(x); i++)
    x[i] = (float)(cn_random_unit(&stream) - 0.3);
  for (size_t i = 0; i < CN_COUNT(z); i++)
    z[i] = (float)(cn_random_unit(&stream) - 0.6);
  for (size_t i = 0; i < CELLS; i++)
    matrix[i] = cn_random_unit(&stream) - 0.5;
  cn_job job = {.threads = 2};
  cn_model from = {.vector_size = FROM, .vectors = x}, to = {.vector_size = TO, .vectors = z};
  cn_mapping shape = {.from_size = FROM, .to_size = TO};
  cn_moments moments = {0};
  assert_int_equal(cn_moments_of(&job, (cn_rows){.model = &from, .count = PAIRS},
                                 (cn_rows){.model = &to, .count = PAIRS}, &shape, &moments),
                   CN_OK);
  assert_near(cn_loss_and_gradient(&job, &moments, matrix, gradient), plain_loss(), 1e-10);
  cn_moments_free(&moments);
  const double step = 1e-4;
  for (size_t i = 0; i < CELLS; i += 5) {
    double kept = matrix[i];
    matrix[i] = kept + step;
    double above = plain_loss();
    matrix[i] = kept - step;
    double below = plain_loss();
    matrix[i] = kept;
    assert_near(gradient[i], (above - below) / (2 * step), 1e-7);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(gradient_equals_a_numerical_one)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
