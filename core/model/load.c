#include "io/reader.h"
#include "model/formats.h"

static cn_status read_any(cn_job *job, cn_stream *stream, const char *path, cn_model *model,
                          cn_load_report *report) {
  cn_span head;
  CN_TRY(cn_stream_peek(job, stream, 8, &head));
  if (cn_store_recognise(head))
    return cn_cnv_open(job, path, model);
  CN_TRY(cn_word2vec_read(job, stream, model, report));
  return cn_model_finish(job, model, path, &report->zero_rows);
}

cn_status cn_model_load(cn_job *job, const char *path, cn_model *model, cn_load_report *report) {
  cn_stream *stream;
  CN_TRY(cn_reader_open(job, path, NULL, &stream));
  cn_status status = read_any(job, stream, path, model, report);
  cn_stream_close(stream);
  return status;
}
