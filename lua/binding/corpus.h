// The corpus object, for the bindings that make or read one.
#pragma once

#include "binding/bind.h"
#include "corpus/corpus.h"

extern const bind_class bind_corpus_class;

static inline cn_corpus *bind_corpus(lua_State *L, int index) {
  return bind_check(L, index, &bind_corpus_class);
}
