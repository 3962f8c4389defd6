// connote.net: downloads. It is a module of its own, so that nothing else pays for loading libcurl.
#include "binding/bind.h"
#include "net/checksum.h"
#include "net/download.h"

// download(url, path, SHA-256, bytes)
static int download(lua_State *L) {
  cn_download wanted = {bind_path(L, 1), bind_path(L, 3), bind_size(L, 4, 0, SIZE_MAX)};
  const char *path = bind_path(L, 2);
  cn_job job = bind_begin(1);
  bind_end(L, &job, cn_download_run(&job, &wanted, path));
  return 0;
}

// checksums(paths) -> the SHA-256 of each file
static int checksums(lua_State *L) {
  size_t count;
  const char *const *paths = bind_paths(L, 1, &count);
  cn_checksum *sums = bind_array(L, count, sizeof *sums);
  cn_job job = bind_begin(0);
  bind_end(L, &job, cn_checksum_files(&job, paths, count, sums));
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    lua_pushstring(L, sums[i].text);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

__attribute__((visibility("default"))) int luaopen_connote_net(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"download", download}, {"checksums", checksums}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
