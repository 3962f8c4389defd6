// connote.core.wikipedia: Wikipedia dumps.
#include "binding/corpus.h"
#include "wiki/dump.h"

static const char *const KINDS[CN_PAGE_KINDS] = {"articles", "redirects", "other",
                                                 "damaged",  "too_deep",  "too_long"};

// read(paths, options) -> corpus, pages by kind, the first title by kind, unfinished files
static int read_dumps(lua_State *L) {
  cn_text_options options = bind_text_options(L, 2);
  size_t files;
  const char *const *paths = bind_paths(L, 1, &files);
  cn_corpus *corpus = bind_new(L, &bind_corpus_class);
  cn_dump_summary summary = {0};
  cn_job job = bind_begin(bind_threads_field(L, 2));
  bind_end(L, &job, cn_dump_read(&job, paths, files, &options, corpus, &summary));
  bind_account(L, corpus->store.mapping.size);
  lua_newtable(L);
  lua_newtable(L);
  for (size_t kind = 0; kind < CN_PAGE_KINDS; kind++) {
    lua_pushinteger(L, (lua_Integer)summary.pages[kind]);
    lua_setfield(L, -3, KINDS[kind]);
    lua_pushstring(L, summary.first_title[kind]);
    lua_setfield(L, -2, KINDS[kind]);
  }
  lua_pushinteger(L, (lua_Integer)summary.unfinished);
  return 4;
}

// recognise(path) -> whether it is a dump
static int recognise(lua_State *L) {
  const char *path = bind_path(L, 1);
  bool is_dump = false;
  cn_job job = bind_begin(1);
  bind_end(L, &job, cn_dump_recognise(&job, path, &is_dump));
  lua_pushboolean(L, is_dump);
  return 1;
}

static const luaL_Reg functions[] = {{"read", read_dumps}, {"recognise", recognise}, {NULL, NULL}};
BIND_MODULE(wikipedia, functions)
