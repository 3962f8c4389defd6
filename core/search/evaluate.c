#include "search/evaluate.h"

#include "text/unicode.h"

cn_status cn_find_in_any_case(cn_job *job, const cn_model *model, size_t limit,
                              const cn_words *words, uint32_t *ids) {
  for (size_t place = 0; place < words->count; place++)
    ids[place] = CN_NO_WORD;
  cn_buffer lower = {0};
  for (size_t id = 0; id < CN_MIN(limit, model->words.count) && cn_poll(job) == CN_OK; id++) {
    if (cn_normalise(job, cn_words_get(&model->words, id), true, &lower) != CN_OK || !lower.size)
      continue;
    uint32_t place = cn_words_find(words, (cn_span){lower.data, lower.size});
    if (place != CN_NO_WORD && ids[place] == CN_NO_WORD)
      ids[place] = (uint32_t)id;
  }
  free(lower.data);
  return cn_poll(job);
}

void cn_analogy_offsets(const cn_model *model, const uint32_t *ids, size_t count, float *offsets) {
  size_t size = model->vector_size;
  for (size_t question = 0; question < count; question++, ids += 3, offsets += size) {
    const float *a = cn_model_row(model, ids[0]), *b = cn_model_row(model, ids[1]),
                *c = cn_model_row(model, ids[2]);
    float scales[] = {model->scales[ids[0]], model->scales[ids[1]], model->scales[ids[2]]};
    for (size_t d = 0; d < size; d++)
      offsets[d] = b[d] * scales[1] - a[d] * scales[0] + c[d] * scales[2];
  }
}
