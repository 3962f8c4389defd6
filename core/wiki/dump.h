// The articles of Wikipedia dumps, as a corpus.
#pragma once

#include "corpus/tokeniser.h"
#include "wiki/page.h"

enum { CN_MAX_PAGE_BYTES = 64 << 20, CN_TITLE_BYTES = 256 };

typedef struct {
  uint64_t pages[CN_PAGE_KINDS];
  char first_title[CN_PAGE_KINDS][CN_TITLE_BYTES]; // of each kind's first page
  size_t unfinished;                               // files that lack their closing tag
} cn_dump_summary;

// Whether a file starts as a MediaWiki dump does.
cn_status cn_dump_recognise(cn_job *job, const char *path, bool *is_dump);

// `summary` starts as zeros. Free the corpus even after a failure.
cn_status cn_dump_read(cn_job *job, const char *const *paths, size_t files,
                       const cn_text_options *options, cn_corpus *corpus, cn_dump_summary *summary);
