// connote.core.projection: cosines of many words with many directions, and what is read off them.
#include "base/order.h"
#include "binding/objects.h"
#include "formats/formats.h"
#include "model/project.h"

#include <math.h>

// direction(list of vectors) -> their sum at length 1, or nil if they cancel out
static int direction(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_rawgeti(L, 1, 1);
  bind_vector *sum = bind_new_vector(L, bind_check_vector(L, -1, 0)->size);
  for (size_t i = 0, count = lua_rawlen(L, 1); i < count; i++) {
    lua_rawgeti(L, 1, (lua_Integer)i + 1);
    const double *restrict values = bind_check_vector(L, -1, sum->size)->values;
    for (size_t d = 0, size = sum->size; d < size; d++)
      sum->values[d] += values[d];
    lua_pop(L, 1);
  }
  double squares = 0;
  for (size_t d = 0; d < sum->size; d++)
    squares += sum->values[d] * sum->values[d];
  if (squares < 1e-18)
    lua_pushnil(L);
  else
    for (size_t d = 0; d < sum->size; d++)
      sum->values[d] *= 1 / sqrt(squares);
  return 1;
}

static void run(lua_State *L, cn_job *job, const cn_projection *projection) {
  cn_status status = CN_OK;
  for (size_t i = 0; projection->ids && i < projection->words && status == CN_OK; i++)
    status = cn_cnv_verify_row(job, projection->model, projection->ids[i]);
  bind_end(L, job, status == CN_OK ? cn_project(job, projection) : status);
}

// project(model, unit vectors, ranks or count) -> vector of words x directions cosines
static int project(lua_State *L) {
  cn_projection projection = {0};
  projection.ids = bind_word_ids(L, 3, 1, &projection.words);
  projection.directions = bind_matrix(L, 2, bind_model(L, 1)->vector_size, &projection.count);
  projection.cosines = bind_new_vector(L, projection.words * projection.count)->values;
  projection.model = projection.ids ? bind_model(L, 1) : bind_whole_model(L, 1);
  cn_job job = bind_begin(0);
  run(L, &job, &projection);
  return 1;
}

// one(model, unit vector, word) -> their cosine, or nothing if the model lacks the word
static int one(lua_State *L) {
  const cn_model *model = bind_model(L, 1);
  const double *direction = bind_check_vector(L, 2, model->vector_size)->values;
  uint32_t id = bind_find_word(L, 3, model);
  if (id == CN_NO_WORD)
    return 0;
  double cosine = 0;
  cn_job job = bind_quick();
  run(L, &job, &(cn_projection){model, &id, 1, direction, 1, &cosine});
  lua_pushnumber(L, cosine);
  return 1;
}

// slice(vector, first, count, step) -> vector
static int slice(lua_State *L) {
  size_t count = bind_size(L, 3, 1, SIZE_MAX), step = bind_size(L, 4, 1, SIZE_MAX);
  const bind_vector *from = bind_check_vector(L, 1, 0);
  size_t first = bind_size(L, 2, 1, SIZE_MAX) - 1;
  if (first >= from->size || (from->size - first - 1) / step < count - 1)
    bind_raise(L, "the vector is too short");
  bind_vector *part = bind_new_vector(L, count);
  for (size_t i = 0; i < count; i++)
    part->values[i] = from->values[first + i * step];
  return 1;
}

// fill(rows, keys, vector of rows x keys) gives each row its numbers
static int fill(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 2, LUA_TTABLE);
  size_t count = lua_rawlen(L, 1), keys = lua_rawlen(L, 2);
  const bind_vector *numbers = bind_check_vector(L, 3, 0);
  luaL_argcheck(L, numbers->size == count * keys, 3, "expected a number for each row and key");
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 1, (lua_Integer)i + 1);
    for (size_t key = 0; key < keys; key++) {
      lua_rawgeti(L, 2, (lua_Integer)key + 1);
      lua_pushnumber(L, numbers->values[i * keys + key]);
      lua_settable(L, -3);
    }
    lua_pop(L, 1);
  }
  return 0;
}

// absolute(vector) -> vector
static int absolute(lua_State *L) {
  const bind_vector *vector = bind_check_vector(L, 1, 0);
  bind_vector *sizes = bind_new_vector(L, vector->size);
  for (size_t i = 0; i < vector->size; i++)
    sizes->values[i] = fabs(vector->values[i]);
  return 1;
}

// quantile(vector, share) -> number
static int quantile(lua_State *L) {
  const bind_vector *vector = bind_check_vector(L, 1, 0);
  double share = luaL_checknumber(L, 2);
  luaL_argcheck(L, vector->size > 0 && share >= 0 && share <= 1, 2, "no such quantile");
  size_t *scratch = bind_array(L, vector->size, sizeof *scratch);
  lua_pushnumber(L, cn_quantile(vector->values, vector->size, share, scratch));
  return 1;
}

// frequency(model, a number for each word) -> their correlation with log frequency, or nil
static int frequency(lua_State *L) {
  const cn_model *model = bind_whole_model(L, 1);
  double r = cn_frequency_correlation(model, bind_check_vector(L, 2, model->words.count)->values);
  if (isnan(r))
    lua_pushnil(L);
  else
    lua_pushnumber(L, r);
  return 1;
}

// pack(cosines) -> text for a page
static int pack(lua_State *L) {
  const bind_vector *cosines = bind_check_vector(L, 1, 0);
  char *text = bind_array(L, cosines->size, 3);
  cn_pack_cosines(cosines->values, cosines->size, text);
  lua_pushlstring(L, text, 3 * cosines->size);
  return 1;
}

static const luaL_Reg functions[] = {{"direction", direction},
                                     {"project", project},
                                     {"slice", slice},
                                     {"fill", fill},
                                     {"absolute", absolute},
                                     {"quantile", quantile},
                                     {"frequency", frequency},
                                     {"pack", pack},
                                     {"one", one},
                                     {NULL, NULL}};
BIND_MODULE(projection, functions)
