// .cnv, version 1: the sections of text/words.h, then "shape", "info", "scales", "vectors" and,
// where they are known, "counts".
#include "base/bounds.h"
#include "model/formats.h"

static const cn_store_kind KIND = {"model", 1};

typedef struct {
  uint64_t vector_size, cased;
} shape;

cn_status cn_cnv_open(cn_job *job, const char *path, cn_model *model) {
  cn_store *store = &model->store;
  CN_TRY(cn_store_open(job, path, KIND, store));
  CN_TRY(cn_words_map(job, store, &model->words));
  const shape *stored = cn_store_array(job, store, "shape", 1, sizeof *stored);
  size_t count = model->words.count;
  if (!stored || count == 0 || stored->vector_size == 0 || stored->vector_size > CN_MAX_VECTOR_SIZE)
    return cn_store_fail_damaged(job, store);
  model->vector_size = stored->vector_size;
  model->cased = stored->cased;
  model->scales = (float *)cn_store_array(job, store, "scales", count, sizeof(float));
  model->vectors =
      (float *)cn_store_array(job, store, "vectors", count, model->vector_size * sizeof(float));
  if (cn_store_section(store, "counts").data)
    model->counts = (uint64_t *)cn_store_array(job, store, "counts", count, sizeof(uint64_t));
  return cn_poll(job);
}

cn_span cn_cnv_info(const cn_model *model) {
  return cn_store_section(&model->store, "info");
}

static cn_status write_sections(cn_job *job, const cn_model *model, cn_span info,
                                cn_store_writer *writer) {
  size_t count = model->words.count;
  shape stored = {model->vector_size, model->cased};
  CN_TRY(cn_words_save(job, &model->words, writer));
  CN_TRY(cn_store_put(job, writer, "shape", &stored, sizeof stored));
  CN_TRY(cn_store_put(job, writer, "info", info.data, info.size));
  CN_TRY(cn_store_put(job, writer, "scales", model->scales, count * sizeof(float)));
  if (model->counts)
    CN_TRY(cn_store_put(job, writer, "counts", model->counts, count * sizeof(uint64_t)));
  return cn_store_put(job, writer, "vectors", model->vectors,
                      count * model->vector_size * sizeof(float));
}

cn_status cn_cnv_save(cn_job *job, const cn_model *model, cn_span info, const char *path) {
  cn_store_writer *writer;
  CN_TRY(cn_store_create(job, path, KIND, &writer));
  return cn_store_finish(job, writer, write_sections(job, model, info, writer), NULL);
}
