// connote.core.overlap: the overlap of two words' associates.
#include "search/overlap.h"
#include "binding/objects.h"

// of_pairs(model, the ranks of each pair in one list, k) -> list of overlaps
static int of_pairs(lua_State *L) {
  luaL_checktype(L, 2, LUA_TTABLE);
  size_t k = bind_size(L, 3, 0, SIZE_MAX), count;
  const uint32_t *ids = bind_word_ids(L, 2, 1, &count);
  double *overlaps = bind_array(L, count / 2, sizeof *overlaps);
  const cn_model *model = bind_whole_model(L, 1);
  cn_job job = bind_begin(0);
  bind_end(L, &job, cn_overlap(&job, model, ids, count / 2, k, overlaps));
  lua_newtable(L);
  for (size_t i = 0; i < count / 2; i++) {
    lua_pushnumber(L, overlaps[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static const luaL_Reg functions[] = {{"of_pairs", of_pairs}, {NULL, NULL}};
BIND_MODULE(overlap, functions)
