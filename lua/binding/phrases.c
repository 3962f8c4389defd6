// connote.core.phrases: joining words that keep company.
#include "corpus/phrases.h"

#include "binding/corpus.h"

// join(corpus, options, memory) -> a new corpus, the number of phrases
static int join(lua_State *L) {
  cn_phrase_options options = {.min_count = bind_size_field(L, 2, "phrase_min_count", 1, SIZE_MAX),
                               .threshold = bind_number_field(L, 2, "phrase_threshold"),
                               .memory = bind_size(L, 3, 1, SIZE_MAX)};
  int threads = bind_threads_field(L, 2);
  cn_corpus *joined = bind_new(L, &bind_corpus_class);
  const cn_corpus *corpus = bind_corpus(L, 1);
  size_t phrases;
  cn_job job = bind_begin(threads);
  bind_end(L, &job, cn_phrases_join(&job, corpus, &options, joined, &phrases));
  bind_account(L, joined->store.mapping.size);
  lua_pushinteger(L, (lua_Integer)phrases);
  return 2;
}

static const luaL_Reg functions[] = {{"join", join}, {NULL, NULL}};
BIND_MODULE(phrases, functions)
