// Wiki markup to prose, in time that is linear in the page.
#pragma once

#include "text/words.h"

// Templates or links that are open at once. MediaWiki itself expands no deeper than 100.
enum { CN_MAX_NESTING = 200 };

// All zeros is ready for use.
typedef struct {
  cn_buffer stages[2];
} cn_markup;

void cn_markup_free(cn_markup *markup);

// Gives the prose of a page of valid UTF-8, a paragraph a line, valid until the next call.
// `hidden` has the wiki's own names, in lower case, for files and categories. `prose->data` is NULL
// if the page nests past the limit.
cn_status cn_markup_strip(cn_job *job, cn_markup *markup, const cn_words *hidden, cn_span page,
                          cn_span *prose);
