// connote.core.formats: loading and saving models.
#include "model/formats.h"
#include "binding/objects.h"

// load(path) -> model, its info as JSON, repeated words, rows of zeros
static int load(lua_State *L) {
  const char *path = bind_path(L, 1);
  cn_model *model = bind_new(L, &bind_model_class);
  cn_load_report report = {0};
  cn_job job = bind_begin(0);
  bind_end(L, &job, cn_model_load(&job, path, model, &report));
  bind_account_model(L, model);
  bind_push_span(L, cn_cnv_info(model));
  lua_pushinteger(L, (lua_Integer)report.repeats);
  lua_pushinteger(L, (lua_Integer)report.zero_rows);
  return 4;
}

// save(model, path, format, info as JSON)
static int save(lua_State *L) {
  enum { CNV, BINARY, TEXT };
  static const char *const formats[] = {"cnv", "binary", "text", NULL};
  const cn_model *model = bind_model(L, 1);
  const char *path = bind_path(L, 2);
  int format = luaL_checkoption(L, 3, NULL, formats);
  cn_span info = bind_span(L, 4);
  cn_job job = bind_begin(0);
  bind_end(L, &job,
           format == CNV ? cn_cnv_save(&job, model, info, path)
                         : cn_word2vec_save(&job, model, format == BINARY, path));
  return 0;
}

static const luaL_Reg functions[] = {{"load", load}, {"save", save}, {NULL, NULL}};
BIND_MODULE(formats, functions)
