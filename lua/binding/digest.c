// connote.core.digest: fast checksums, for cache keys.
#include "base/digest.h"
#include "binding/bind.h"
#include "io/file.h"

#include <unistd.h>

static int push_digest(lua_State *L, const cn_digest *digest) {
  char text[CN_DIGEST_TEXT];
  cn_digest_finish(digest, text);
  lua_pushstring(L, text);
  return 1;
}

// text(string, ...) -> the checksum of them all
static int of_text(lua_State *L) {
  cn_digest digest;
  cn_digest_start(&digest);
  for (int i = 1; i <= lua_gettop(L); i++) {
    cn_span text = bind_span(L, i);
    cn_digest_add(&digest, text.data, text.size);
  }
  return push_digest(L, &digest);
}

static cn_status add_file(cn_job *job, const char *path, cn_digest *digest) {
  int descriptor;
  CN_TRY(cn_file_open(job, path, &descriptor));
  cn_span content;
  cn_status status = cn_file_map(job, descriptor, path, &content);
  close(descriptor);
  if (status == CN_OK)
    cn_digest_add(digest, content.data, content.size);
  cn_file_unmap(&content);
  return status;
}

// files(paths) -> the checksum of their bytes as they are on disk
static int of_files(lua_State *L) {
  size_t count;
  const char *const *paths = bind_paths(L, 1, &count);
  cn_digest digest;
  cn_digest_start(&digest);
  cn_job job = bind_begin(0);
  cn_status status = CN_OK;
  for (size_t i = 0; i < count && status == CN_OK && cn_poll(&job) == CN_OK; i++)
    status = add_file(&job, paths[i], &digest);
  bind_end(L, &job, status);
  return push_digest(L, &digest);
}

static const luaL_Reg functions[] = {{"text", of_text}, {"files", of_files}, {NULL, NULL}};
BIND_MODULE(digest, functions)
