// connote.core.guard: the core's guard, for Lua's own file functions to ask.
#include "io/guard.h"
#include "binding/bind.h"

// readable(path) -> boolean
static int readable(lua_State *L) {
  lua_pushboolean(L, cn_guard_allows(bind_path(L, 1), CN_READ));
  return 1;
}

// check(path, writing)
static int check(lua_State *L) {
  cn_job job = bind_quick();
  bind_end(L, &job,
           cn_guard_check(&job, bind_path(L, 1), lua_toboolean(L, 2) ? CN_WRITE : CN_READ));
  return 0;
}

// forbid(action)
static int forbid(lua_State *L) {
  cn_job job = bind_quick();
  bind_end(L, &job, cn_guard_forbid(&job, bind_path(L, 1)));
  return 0;
}

static const luaL_Reg functions[] = {
    {"readable", readable}, {"check", check}, {"forbid", forbid}, {NULL, NULL}};
BIND_MODULE(guard, functions)
