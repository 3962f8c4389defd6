// The corpus object, for the bindings that make or read one.
#pragma once

#include "binding/bind.h"
#include "corpus/tokeniser.h"

extern const bind_class bind_corpus_class;

static inline cn_corpus *bind_corpus(lua_State *L, int index) {
  cn_corpus *corpus = bind_check(L, index, &bind_corpus_class);
  bind_check_store(L, &corpus->store);
  return corpus;
}

// The options of cn.text, from the table at `index`.
cn_text_options bind_text_options(lua_State *L, int index);
