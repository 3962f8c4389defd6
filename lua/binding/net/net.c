// connote.net: downloads. It is a module of its own, so that nothing else pays for loading libcurl.
#include "binding/remote.h"
#include "io/reader.h"
#include "net/checksum.h"
#include "net/download.h"

enum { LARGEST_PAGE = 64 << 20 };

// download(remote, path) -> the checksum of what came; empty if another process got it first
static int download(lua_State *L) {
  cn_remote remote = bind_remote(L, 1);
  const char *path = bind_path(L, 2);
  char checksum[CN_CHECKSUM_TEXT];
  cn_job job = bind_begin(1);
  bind_end(L, &job, cn_download(&job, &remote, path, checksum));
  lua_pushstring(L, checksum);
  return 1;
}

static cn_status read_page(cn_job *job, const cn_remote *remote, cn_buffer *content) {
  cn_source source;
  cn_stream *stream;
  CN_TRY(cn_remote_open(job, remote, &source));
  CN_TRY(cn_reader_wrap(job, remote->url, source, NULL, &stream));
  cn_status status = cn_reader_drain(job, stream, LARGEST_PAGE, content);
  cn_stream_close(stream);
  return status;
}

// read(remote) -> its content
static int read_remote(lua_State *L) {
  cn_remote remote = bind_remote(L, 1);
  cn_buffer *content = bind_buffer(L);
  cn_job job = bind_begin(1);
  bind_end(L, &job, read_page(&job, &remote, content));
  bind_push_span(L, (cn_span){content->data, content->size});
  return 1;
}

// opener() -> what another binding needs to stream remote files
static int opener(lua_State *L) {
  *(cn_remote_opener *)bind_new(L, bind_opener_class()) = cn_remote_open;
  return 1;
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
  static const luaL_Reg functions[] = {{"download", download},
                                       {"read", read_remote},
                                       {"opener", opener},
                                       {"checksums", checksums},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
