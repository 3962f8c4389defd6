// Models in files.
#pragma once

#include "io/stream.h"
#include "model/model.h"

// What a load left out.
typedef struct {
  size_t repeats; // later rows of a word that had one already
  size_t zero_rows;
} cn_load_report;

// Reads any vector file, telling its format by content. Free the model even after a failure.
cn_status cn_model_load(cn_job *job, const char *path, cn_model *model, cn_load_report *report);

// Our own format, a store (io/store.h). `info` is JSON that says how the model was made.
cn_status cn_cnv_open(cn_job *job, const char *path, cn_model *model);
cn_status cn_cnv_save(cn_job *job, const cn_model *model, cn_span info, const char *path);
cn_span cn_cnv_info(const cn_model *model);

// word2vec's text and binary formats.
cn_status cn_word2vec_read(cn_job *job, cn_stream *stream, cn_model *model, cn_load_report *report);
cn_status cn_word2vec_save(cn_job *job, const cn_model *model, bool binary, const char *path);
