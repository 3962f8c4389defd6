// The corpus object, for the bindings that make or read one.
#pragma once

#include "binding/bind.h"
#include "corpus/tokeniser.h"

extern const bind_class bind_corpus_class;

static inline cn_corpus *bind_corpus(lua_State *L, int index) {
  return bind_check(L, index, &bind_corpus_class);
}

// The options of cn.text, from the table at `index`.
cn_text_options bind_text_options(lua_State *L, int index);
