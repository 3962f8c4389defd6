// The stages of wiki/markup.h, in the order in which MediaWiki reads the same constructs. None
// writes more bytes than it reads.
#pragma once

#include "wiki/markup.h"

#include <string.h>
#include <strings.h>

// Zeros follow the input, so a stage may look ahead without a check.
enum { CN_STAGE_PADDING = 16 };

typedef struct {
  const char *at, *end;
  char *start, *out;
} cn_stage;

// Comments, tags and templates. False if they nest too deeply.
bool cn_strip_templates(cn_stage *stage);

// Tables, headings and the marks of lists.
void cn_strip_lines(cn_stage *stage);

// Links, addresses, emphasis, switches and entities. Sets `*too_deep` if links nest too deeply.
cn_status cn_strip_inline(cn_job *job, cn_stage *stage, const cn_words *hidden, bool *too_deep);

// Replaces the entity that starts at `at`, or copies the ampersand if there is none.
void cn_take_entity(cn_stage *stage);

static inline bool cn_is_letter(char c) {
  return (c | 32) >= 'a' && (c | 32) <= 'z';
}

// Copies bytes up to the next of `stops`, and says whether any input is left.
static inline bool cn_copy_until(cn_stage *stage, const char *stops) {
  size_t size = strcspn(stage->at, stops);
  memcpy(stage->out, stage->at, size);
  stage->at += size;
  stage->out += size;
  return stage->at < stage->end;
}

// The place of `name` in a list that ends with NULL, ignoring ASCII case; -1 if it is not there.
static inline int cn_find_name(const char *const *names, cn_span name) {
  for (int i = 0; name.size && names[i]; i++)
    if ((names[i][0] | 32) == (name.data[0] | 32) &&
        strncasecmp(names[i], name.data, name.size) == 0 && !names[i][name.size])
      return i;
  return -1;
}
