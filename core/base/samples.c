#include "base/samples.h"

#include "base/memory.h"

cn_status cn_samples_reaching(cn_job *job, cn_samples samples, double least, cn_random stream,
                              size_t *hits) {
  double *left = cn_alloc(job, samples.count, sizeof *left);
  *hits = 0;
  for (size_t draw = 0; left && draw < samples.draws && cn_poll(job) == CN_OK; draw++) {
    memcpy(left, samples.values, samples.count * sizeof *left);
    double sum = 0;
    for (size_t i = 0; i < samples.size; i++) { // the start of Fisher and Yates's shuffle
      size_t place = i + cn_random_below(&stream, samples.count - i);
      sum += left[place];
      left[place] = left[i];
    }
    *hits += sum >= least;
  }
  free(left);
  return cn_poll(job);
}
