// connote.core.projection: cosines of many words with many directions, and what is read off them.
#include "base/order.h"
#include "binding/objects.h"
#include "formats/formats.h"
#include "model/project.h"

#include <math.h>
#include <string.h>

// The list of vectors at `index`, end to end. With a `*size` of 0 the first one sets it.
static const double *gather(lua_State *L, int index, size_t *count, size_t *size) {
  luaL_checktype(L, index, LUA_TTABLE);
  *count = lua_rawlen(L, index);
  lua_rawgeti(L, index, 1);
  *size = bind_check_vector(L, -1, *size)->size;
  double *numbers = bind_array(L, *count, *size * sizeof *numbers);
  for (size_t i = 0; i < *count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    memcpy(numbers + i * *size, bind_check_vector(L, -1, *size)->values, *size * sizeof *numbers);
    lua_pop(L, 1);
  }
  return numbers;
}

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

static const uint32_t *word_ids(lua_State *L, int index, size_t count) {
  uint32_t *ids = bind_array(L, count, sizeof *ids);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    ids[i] = (uint32_t)bind_word_id(L, lua_gettop(L), bind_model(L, 1));
    lua_pop(L, 1);
  }
  return ids;
}

// project(model, unit vectors, ranks or count) -> vector of words x directions cosines
static int project(lua_State *L) {
  size_t size = bind_model(L, 1)->vector_size, known = bind_model(L, 1)->words.count;
  bool listed = lua_istable(L, 3);
  cn_projection projection = {.words = listed ? lua_rawlen(L, 3) : bind_size(L, 3, 1, SIZE_MAX)};
  if (listed)
    projection.ids = word_ids(L, 3, projection.words);
  else
    projection.words = CN_MIN(projection.words, known);
  projection.directions = gather(L, 2, &projection.count, &size);
  projection.cosines = bind_new_vector(L, projection.words * projection.count)->values;
  projection.model = listed ? bind_model(L, 1) : bind_whole_model(L, 1);
  cn_job job = projection.words > 1 ? bind_begin(0) : bind_quick();
  cn_status status = CN_OK;
  for (size_t i = 0; listed && i < projection.words && status == CN_OK; i++)
    status = cn_cnv_verify_row(&job, projection.model, projection.ids[i]);
  bind_end(L, &job, status == CN_OK ? cn_project(&job, &projection) : status);
  return 1;
}

// Where `count` numbers start in `from`, given the 1-based place at `index` and their spacing.
static const double *spaced(lua_State *L, const bind_vector *from, int index, size_t count,
                            size_t step) {
  size_t first = bind_size(L, index, 1, SIZE_MAX) - 1;
  if (count && (first >= from->size || (from->size - first - 1) / step < count - 1))
    bind_raise(L, "the vector is too short");
  return from->values + (count ? first : 0);
}

// slice(vector, first, count, step) -> vector
static int slice(lua_State *L) {
  size_t count = bind_size(L, 3, 1, SIZE_MAX), step = bind_size(L, 4, 1, SIZE_MAX);
  const double *values = spaced(L, bind_check_vector(L, 1, 0), 2, count, step);
  bind_vector *part = bind_new_vector(L, count);
  for (size_t i = 0; i < count; i++)
    part->values[i] = values[i * step];
  return 1;
}

// fill(rows, key, vector, first, step) gives each row its number of that slice
static int fill(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 2, LUA_TSTRING);
  size_t count = lua_rawlen(L, 1), step = bind_size(L, 5, 1, SIZE_MAX);
  const double *values = spaced(L, bind_check_vector(L, 3, 0), 4, count, step);
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 1, (lua_Integer)i + 1);
    lua_pushvalue(L, 2);
    lua_pushnumber(L, values[i * step]);
    lua_settable(L, -3);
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

static const luaL_Reg functions[] = {
    {"direction", direction}, {"project", project},   {"slice", slice},
    {"fill", fill},           {"absolute", absolute}, {"quantile", quantile},
    {"frequency", frequency}, {"pack", pack},         {NULL, NULL}};
BIND_MODULE(projection, functions)
