#include "wiki/stages.h"

void cn_markup_free(cn_markup *markup) {
  free(markup->stages[0].data);
  free(markup->stages[1].data);
}

// A stage that reads the `size` bytes in `from`.
static cn_stage begin_stage(cn_buffer *from, size_t size, cn_buffer *to) {
  memset(from->data + size, 0, CN_STAGE_PADDING);
  return (cn_stage){from->data, from->data + size, to->data, to->data};
}

cn_status cn_markup_strip(cn_job *job, cn_markup *markup, const cn_words *hidden, cn_span page,
                          cn_span *prose) {
  cn_buffer *first = &markup->stages[0], *second = &markup->stages[1];
  CN_TRY(CN_RESERVE(job, first->data, first->capacity, page.size + CN_STAGE_PADDING));
  CN_TRY(CN_RESERVE(job, second->data, second->capacity, page.size + CN_STAGE_PADDING));
  memcpy(first->data, page.data, page.size);
  *prose = (cn_span){0};

  cn_stage stage = begin_stage(first, page.size, second);
  if (!cn_strip_templates(&stage))
    return CN_OK;
  stage = begin_stage(second, (size_t)(stage.out - stage.start), first);
  cn_strip_lines(&stage);
  stage = begin_stage(first, (size_t)(stage.out - stage.start), second);
  bool too_deep = false;
  CN_TRY(cn_strip_inline(job, &stage, hidden, &too_deep));
  if (!too_deep)
    *prose = (cn_span){stage.start, (size_t)(stage.out - stage.start)};
  return CN_OK;
}
