#include "search/any_case.h"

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
