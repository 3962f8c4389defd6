// The parts of a MediaWiki dump, each parsed by expat as a document of its own, so that threads can
// share the pages and a damaged one harms no other.
#pragma once

#include "wiki/markup.h"

// What a dump's <siteinfo> says, in lower case. All zeros is empty.
typedef struct {
  cn_words namespaces; // all but that of articles
  cn_words hidden;     // those of files and categories
} cn_site;

typedef enum {
  CN_PAGE_ARTICLE,
  CN_PAGE_REDIRECT,
  CN_PAGE_OTHER,    // of another namespace
  CN_PAGE_DAMAGED,  // not well-formed XML
  CN_PAGE_TOO_DEEP, // see CN_MAX_NESTING
  CN_PAGE_TOO_LONG, // it, or a word in it
  CN_PAGE_KINDS,
} cn_page_kind;

// Its spans last until the parser's next use.
typedef struct {
  cn_page_kind kind;
  cn_span title; // as far as it could be read
  cn_span prose; // of an article's last revision
} cn_page;

typedef struct cn_page_parser cn_page_parser;

// NULL, with an error in the job, on failure.
cn_page_parser *cn_page_parser_create(cn_job *job);
void cn_page_parser_free(cn_page_parser *parser);

// `head` is all that stands before the first page.
cn_status cn_site_parse(cn_job *job, cn_page_parser *parser, cn_span head, cn_site *site);

// `xml` starts with <page>; whatever follows </page> is ignored.
cn_status cn_page_parse(cn_job *job, cn_page_parser *parser, const cn_site *site, cn_span xml,
                        cn_page *page);
