// What can span lines: comments, tags, templates and tables.
#include "wiki/stages.h"

// clang-format off
// Tags whose content is not prose. `nowiki` is first: its content stays, but is not markup.
static const char *const OPAQUE[] = {
    "nowiki", "ref", "references", "math", "chem", "ce", "gallery", "imagemap", "timeline", "score",
    "graph", "hiero", "source", "syntaxhighlight", "pre", "code", "includeonly", "mapframe",
    "maplink", "inputbox", "categorytree", "templatedata", "templatestyles", "indicator", "section",
    "charinsert", "style", "script", "rt", "rp", NULL};
// Tags that can stand inside a word, and tags that part words. Any other "<" is text.
static const char *const INLINE[] = {
    "a", "abbr", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font", "i", "ins",
    "kbd", "mark", "noinclude", "onlyinclude", "q", "rb", "ruby", "s", "samp", "small", "span",
    "strike", "strong", "sub", "time", "tt", "u", "var", "wbr", NULL};
static const char *const PARTING[] = {
    "table", "blockquote", "br", "caption", "center", "dd", "div", "dl", "dt", "h1", "h2", "h3", "h4",
    "h5", "h6", "hr", "li", "ol", "p", "poem", "sup", "tbody", "td", "th", "thead", "tr", "ul", NULL};
// clang-format on

enum { NOWIKI = 0, TABLE = 0 };

typedef struct {
  cn_stage *stage;
  bool unclosed[CN_COUNT(OPAQUE)]; // no closing tag is left, so none is looked for again
  char *templates[CN_MAX_NESTING]; // where each open one starts in the output
  size_t depth;
  char *table; // likewise, the outermost open <table>
  size_t tables;
} stripper;

typedef struct {
  cn_span name;
  bool closing, empty;
  const char *end;
} tag;

// Reads no further than the next "<", which keeps the whole linear.
static bool read_tag(const char *at, tag *found) {
  found->closing = at[1] == '/';
  const char *name = at + 1 + found->closing;
  for (at = name; cn_is_letter(*at) || cn_is_digit(*at);)
    at++;
  found->name = (cn_span){name, (size_t)(at - name)};
  if (!*at || !strchr(" \t\n/>", *at))
    return false;
  at += found->closing ? strspn(at, " \t\n/") : strcspn(at, "<>");
  found->empty = at[-1] == '/';
  found->end = at + 1;
  return *at == '>';
}

// Where the closing tag starts, or NULL.
static const char *find_closing(stripper *self, int kind, tag *closing) {
  const char *at = self->stage->at;
  for (; !self->unclosed[kind] && (at = strchr(at, '<')); at++)
    if (at[1] == '/' && read_tag(at, closing) && cn_find_name(OPAQUE, closing->name) == kind)
      return at;
  self->unclosed[kind] = true;
  return NULL;
}

static void take_opaque(stripper *self, int kind, tag opening) {
  cn_stage *stage = self->stage;
  tag closing;
  const char *end = opening.closing || opening.empty ? NULL : find_closing(self, kind, &closing);
  if (kind != NOWIKI)
    *stage->out++ = ' ';
  for (const char *at = stage->at; kind == NOWIKI && end && at < end; at++)
    *stage->out++ = (char)(strchr("[]{}|=", *at) ? ' ' : *at);
  if (end)
    stage->at = closing.end;
}

// Takes back all that was written from `place` on, and leaves a space.
static void drop_from(stripper *self, char *place) {
  while (self->depth && self->templates[self->depth - 1] >= place)
    self->depth--;
  if (self->tables && self->table >= place)
    self->tables = 0;
  *place = ' ';
  self->stage->out = place + 1;
}

static void take_parting(stripper *self, int kind, tag found) {
  if (kind == TABLE && !found.closing && self->tables++ == 0)
    self->table = self->stage->out;
  if (kind == TABLE && found.closing && self->tables && --self->tables == 0)
    drop_from(self, self->table);
  else
    *self->stage->out++ = ' ';
}

static void take_angle(stripper *self) {
  cn_stage *stage = self->stage;
  if (strncmp(stage->at, "<!--", 4) == 0) {
    const char *at = stage->at + 4;
    while ((at = strchr(at, '>')) && (at[-1] != '-' || at[-2] != '-'))
      at++;
    stage->at = at ? at + 1 : stage->end;
    return;
  }
  tag found;
  bool is_tag = read_tag(stage->at, &found);
  int opaque = is_tag ? cn_find_name(OPAQUE, found.name) : -1;
  int parting = is_tag && opaque < 0 ? cn_find_name(PARTING, found.name) : -1;
  if (opaque < 0 && parting < 0 && (!is_tag || cn_find_name(INLINE, found.name) < 0)) {
    *stage->out++ = *stage->at++;
    return;
  }
  stage->at = found.end;
  if (opaque >= 0)
    take_opaque(self, opaque, found);
  else if (parting >= 0)
    take_parting(self, parting, found);
}

bool cn_strip_templates(cn_stage *stage) {
  stripper self = {.stage = stage};
  while (cn_copy_until(stage, "<{}")) {
    const char *at = stage->at;
    if (*at == '<') {
      take_angle(&self);
      continue;
    }
    if (at[1] != at[0]) {
      *stage->out++ = *stage->at++;
      continue;
    }
    stage->at += at[2] == at[0] && at[3] != at[0] ? 3 : 2; // a parameter has three braces
    if (*at == '{' && self.depth == CN_MAX_NESTING)
      return false;
    if (*at == '{')
      self.templates[self.depth++] = stage->out;
    if (*at == '}' && self.depth)
      drop_from(&self, self.templates[self.depth - 1]);
    else
      *stage->out++ = ' ';
  }
  return true;
}

static bool is_heading(const char *line, const char *end) {
  while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
    end--;
  return line[0] == '=' && end[-1] == '=';
}

// A line that starts like a row may be the end of a file's caption instead, with prose after it.
static const char *end_of_row(const char *at, const char *end) {
  for (size_t links = 0; at < end; at++) {
    if (at[0] != at[1] || (*at != '[' && *at != ']'))
      continue;
    if (*at == ']' && !links)
      return at;
    links = *at++ == '[' ? links + 1 : links - 1;
  }
  return end;
}

// Templates often open or close a table. So a row counts as one outside a table too, and a heading
// ends any table.
void cn_strip_lines(cn_stage *stage) {
  size_t tables = 0;
  while (stage->at < stage->end) {
    const char *line = stage->at + strspn(stage->at, " \t:;*#"), *end = line + strcspn(line, "\n");
    stage->at = end + 1;
    if (line[0] == '{' && line[1] == '|') {
      tables++;
    } else if (line[0] == '|' && line[1] == '}') {
      tables -= tables > 0;
    } else if (is_heading(line, end)) {
      tables = 0;
    } else if (!tables && line < end) {
      if (line[0] == '|' || line[0] == '!')
        line = end_of_row(line, end);
      memcpy(stage->out, line, (size_t)(end - line));
      stage->out += end - line;
      if (end < stage->end)
        *stage->out++ = '\n';
    }
  }
}
