#include "wiki/page.h"

#include "text/unicode.h"

#include <expat.h>
#include <string.h>
#include <strings.h>

struct cn_page_parser {
  XML_Parser xml;
  cn_job *job;
  cn_site *site; // being filled, or NULL in a page
  bool hidden;   // the open <namespace> is for files or categories
  bool redirect, whole;
  cn_buffer title, space, text, normal;
  cn_buffer *field; // that the open element fills, or NULL
  cn_markup markup;
};

cn_page_parser *cn_page_parser_create(cn_job *job) {
  cn_page_parser *self = cn_alloc(job, 1, sizeof *self);
  if (!self)
    return NULL;
  self->xml = XML_ParserCreate(NULL);
  if (self->xml)
    return self;
  cn_record_error(job, "out of memory while starting an XML parser");
  free(self);
  return NULL;
}

void cn_page_parser_free(cn_page_parser *parser) {
  if (!parser)
    return;
  XML_ParserFree(parser->xml);
  free(parser->title.data);
  free(parser->space.data);
  free(parser->text.data);
  free(parser->normal.data);
  cn_markup_free(&parser->markup);
  free(parser);
}

static cn_span span_of(const cn_buffer *buffer) {
  return (cn_span){buffer->data ? buffer->data : "", buffer->size};
}

// Media, File and Category have these numbers on every wiki.
static bool is_hidden_namespace(const char **attributes) {
  for (; *attributes; attributes += 2)
    if (strcmp(attributes[0], "key") == 0)
      return !strcmp(attributes[1], "-2") || !strcmp(attributes[1], "6") ||
             !strcmp(attributes[1], "14");
  return false;
}

static void open_element(void *state, const char *name, const char **attributes) {
  cn_page_parser *self = state;
  self->field = !strcmp(name, "title")                           ? &self->title
                : !strcmp(name, self->site ? "namespace" : "ns") ? &self->space
                : !strcmp(name, "text")                          ? &self->text
                                                                 : NULL;
  if (self->field)
    self->field->size = 0;
  self->redirect |= !strcmp(name, "redirect");
  self->hidden = self->site && is_hidden_namespace(attributes);
}

static cn_status add_namespace(cn_job *job, cn_page_parser *self) {
  uint32_t id;
  CN_TRY(cn_normalise(job, span_of(&self->space), true, &self->normal));
  CN_TRY(cn_words_add(job, &self->site->namespaces, span_of(&self->normal), &id));
  return self->hidden ? cn_words_add(job, &self->site->hidden, span_of(&self->normal), &id) : CN_OK;
}

static void close_element(void *state, const char *name) {
  cn_page_parser *self = state;
  if (self->site && self->field == &self->space && self->space.size)
    add_namespace(self->job, self);
  self->field = NULL;
  self->whole |= !strcmp(name, "page");
}

static void add_characters(void *state, const char *text, int size) {
  cn_page_parser *self = state;
  if (self->field)
    cn_buffer_append(self->job, self->field, text, (size_t)size);
}

// Expat stops at the first error, and `whole` says whether the page had ended by then.
static cn_status parse(cn_job *job, cn_page_parser *self, cn_span xml, cn_site *site) {
  self->job = job;
  self->site = site;
  self->field = NULL;
  self->redirect = self->whole = false;
  self->title.size = self->space.size = self->text.size = 0;
  XML_ParserReset(self->xml, "UTF-8");
  if (!site) // saves a call for entropy; a page has no more than a few dozen names to hash
    XML_SetHashSalt(self->xml, (unsigned long)(uintptr_t)self);
  XML_SetUserData(self->xml, self);
  XML_SetElementHandler(self->xml, open_element, close_element);
  XML_SetCharacterDataHandler(self->xml, add_characters);
  if (XML_Parse(self->xml, xml.data, (int)xml.size, true) != XML_STATUS_OK &&
      XML_GetErrorCode(self->xml) == XML_ERROR_NO_MEMORY)
    return CN_FAIL(job, "out of memory while parsing a page");
  return cn_poll(job);
}

cn_status cn_site_parse(cn_job *job, cn_page_parser *parser, cn_span head, cn_site *site) {
  return parse(job, parser, head, site);
}

// Dumps from before 2012 have no <ns>; there the title's prefix tells.
static cn_status find_kind(cn_job *job, cn_page_parser *self, const cn_site *site, cn_page *page) {
  cn_span text = span_of(&self->text);
  bool other = self->space.size && (self->space.size > 1 || self->space.data[0] != '0');
  const char *colon = memchr(page->title.data, ':', page->title.size);
  if (!self->space.size && colon) {
    cn_span prefix = {page->title.data, (size_t)(colon - page->title.data)};
    CN_TRY(cn_normalise(job, prefix, true, &self->normal));
    other = cn_words_find(&site->namespaces, span_of(&self->normal)) != CN_NO_WORD;
  }
  bool redirect = self->redirect || (text.size > 9 && strncasecmp(text.data, "#redirect", 9) == 0);
  page->kind = other          ? CN_PAGE_OTHER
               : redirect     ? CN_PAGE_REDIRECT
               : !self->whole ? CN_PAGE_DAMAGED
                              : CN_PAGE_ARTICLE;
  return CN_OK;
}

cn_status cn_page_parse(cn_job *job, cn_page_parser *parser, const cn_site *site, cn_span xml,
                        cn_page *page) {
  CN_TRY(parse(job, parser, xml, NULL));
  *page = (cn_page){.title = span_of(&parser->title)};
  CN_TRY(find_kind(job, parser, site, page));
  if (page->kind != CN_PAGE_ARTICLE)
    return CN_OK;
  CN_TRY(
      cn_markup_strip(job, &parser->markup, &site->hidden, span_of(&parser->text), &page->prose));
  if (!page->prose.data)
    page->kind = CN_PAGE_TOO_DEEP;
  return CN_OK;
}
