// Objects and arguments.
#include "binding/bind.h"

#include "base/bounds.h"

#include <limits.h>
#include <string.h>

// The userdata of every object. It carries its kind, so no change to a metatable can pass one kind
// off as another.
typedef struct {
  const bind_class *kind;
  bool closed;
  void *object[];
} box;

static const char BOX[] = "connote.object";

static int close_object(lua_State *L) {
  box *self = luaL_checkudata(L, 1, BOX);
  if (!self->closed)
    self->kind->release(self->object);
  self->closed = true;
  return 0;
}

void *bind_new(lua_State *L, const bind_class *kind) {
  box *self = bind_array(L, 1, sizeof *self + kind->size);
  self->kind = kind;
  if (luaL_newmetatable(L, BOX)) {
    static const luaL_Reg methods[] = {
        {"__gc", close_object}, {"__close", close_object}, {"close", close_object}, {NULL, NULL}};
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
  }
  lua_setmetatable(L, -2);
  return self->object;
}

void *bind_check(lua_State *L, int index, const bind_class *kind) {
  box *self = luaL_testudata(L, index, BOX);
  if (!self || strcmp(self->kind->name, kind->name) != 0)
    bind_raise(L, "expected a %s, got %s", kind->name,
               self ? self->kind->name : luaL_typename(L, index));
  if (self->closed)
    bind_raise(L, "the %s is closed", kind->name);
  return self->object;
}

static void release_buffer(void *buffer) {
  free(((cn_buffer *)buffer)->data);
}

cn_buffer *bind_buffer(lua_State *L) {
  static const bind_class kind = {"buffer", sizeof(cn_buffer), release_buffer};
  return bind_new(L, &kind);
}

void *bind_array(lua_State *L, size_t count, size_t size) {
  if (size && count > (size_t)PTRDIFF_MAX / size)
    bind_raise(L, "out of memory");
  return memset(lua_newuserdatauv(L, count * size, 1), 0, count * size);
}

void bind_account(lua_State *L, size_t bytes) {
  if (bytes >> 10 && lua_gc(L, LUA_GCISRUNNING) == 1)
    lua_gc(L, LUA_GCSTEP, (int)CN_MIN(bytes >> 10, INT_MAX));
}

void bind_raise(lua_State *L, const char *format, ...) {
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  bool library = lua_getfield(L, -1, "connote.errors") == LUA_TTABLE &&
                 lua_getfield(L, -1, "raise") == LUA_TFUNCTION;
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  if (library)
    lua_call(L, 1, 1);
  lua_error(L);
  abort(); // lua_error does not return
}

cn_span bind_span(lua_State *L, int index) {
  cn_span span;
  if (lua_type(L, index) != LUA_TSTRING)
    bind_raise(L, "expected a string, got %s", luaL_typename(L, index));
  span.data = lua_tolstring(L, index, &span.size);
  return span;
}

void bind_push_span(lua_State *L, cn_span span) {
  lua_pushlstring(L, span.data ? span.data : "", span.size);
}

const char *bind_path(lua_State *L, int index) {
  cn_span path = bind_span(L, index);
  if (strlen(path.data) != path.size || path.size >= PATH_MAX)
    bind_raise(L, "a path cannot hold a NUL byte or more than %d bytes", PATH_MAX - 1);
  return path.data;
}

const char *const *bind_paths(lua_State *L, int index, size_t *count) {
  index = lua_absindex(L, index);
  luaL_checktype(L, index, LUA_TTABLE);
  *count = lua_rawlen(L, index);
  const char **paths = bind_array(L, *count, sizeof *paths);
  for (size_t i = 0; i < *count; i++) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    paths[i] = bind_path(L, -1);
    lua_pop(L, 1);
  }
  return paths;
}

static size_t to_size(lua_State *L, int index, const char *what, size_t least, size_t most) {
  int whole;
  lua_Integer value = lua_tointegerx(L, index, &whole);
  if (!whole || value < 0 || (size_t)value < least || (size_t)value > most)
    bind_raise(L, "%s must be a whole number from %I to %I, not %s", what, (lua_Integer)least,
               (lua_Integer)CN_MIN(most, LUA_MAXINTEGER), luaL_tolstring(L, index, NULL));
  return (size_t)value;
}

size_t bind_size(lua_State *L, int index, size_t least, size_t most) {
  return to_size(L, index, "the argument", least, most);
}

// Pushes a field without metamethods, so that the table keeps a string alive after it is popped.
static int push_field(lua_State *L, int index, const char *key) {
  index = lua_absindex(L, index);
  luaL_checktype(L, index, LUA_TTABLE);
  lua_pushstring(L, key);
  return lua_rawget(L, index);
}

size_t bind_size_field(lua_State *L, int index, const char *key, size_t least, size_t most) {
  push_field(L, index, key);
  size_t value = to_size(L, -1, key, least, most);
  lua_pop(L, 1);
  return value;
}

double bind_number_field(lua_State *L, int index, const char *key) {
  if (push_field(L, index, key) != LUA_TNUMBER)
    bind_raise(L, "%s must be a number", key);
  double value = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return value;
}

bool bind_flag_field(lua_State *L, int index, const char *key) {
  push_field(L, index, key);
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

const char *bind_text_field(lua_State *L, int index, const char *key) {
  const char *text = push_field(L, index, key) == LUA_TNIL ? NULL : bind_path(L, -1);
  lua_pop(L, 1);
  return text;
}

int bind_threads_field(lua_State *L, int index) {
  int threads = push_field(L, index, "threads") == LUA_TNIL
                    ? 0
                    : (int)to_size(L, -1, "threads", 1, CN_MAX_THREADS);
  lua_pop(L, 1);
  return threads;
}
