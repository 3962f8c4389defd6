// connote.core.number: numbers as text, whatever the locale.
#include "base/number.h"
#include "binding/bind.h"

// text(number) -> the shortest text that reads back as the same number
static int text(lua_State *L) {
  char digits[CN_DOUBLE_TEXT];
  if (lua_isinteger(L, 1))
    lua_pushfstring(L, "%I", lua_tointeger(L, 1));
  else
    lua_pushlstring(L, digits, (size_t)(cn_print_double(digits, luaL_checknumber(L, 1)) - digits));
  return 1;
}

static const luaL_Reg functions[] = {{"text", text}, {NULL, NULL}};
BIND_MODULE(number, functions)
