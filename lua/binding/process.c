// connote.core.process: workers and other programs, for connote.engine.
#include "system/process.h"
#include "binding/bind.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static void release_process(void *process) {
  cn_process_stop(process);
}

static const bind_class PROCESS = {"process", sizeof(cn_process), release_process};

// start(arguments, input, log) -> process, which is killed when it is closed
static int start(lua_State *L) {
  cn_span input = bind_span(L, 2);
  const char *log = bind_path(L, 3);
  size_t count;
  const char *const *given = bind_paths(L, 1, &count);
  if (count == 0)
    bind_raise(L, "no program was given");
  const char **arguments = bind_array(L, count + 1, sizeof *arguments);
  memcpy((void *)arguments, (const void *)given, count * sizeof *arguments);
  cn_process *process = bind_new(L, &PROCESS);
  cn_job job = bind_begin(0);
  bind_end(L, &job, cn_process_start(&job, arguments, input, log, process));
  return 1;
}

// wait(list of processes, seconds): until one has ended
static int wait_for(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  double seconds = luaL_checknumber(L, 2);
  size_t count = lua_rawlen(L, 1);
  cn_process **processes = bind_array(L, count, sizeof(cn_process *));
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 1, (lua_Integer)i + 1);
    processes[i] = bind_check(L, -1, &PROCESS);
    lua_pop(L, 1);
  }
  cn_job job = bind_begin(0);
  bind_end(L, &job, cn_process_wait(&job, processes, count, seconds));
  return 0;
}

// status(process) -> its exit status or minus its signal; nothing until `wait` has seen it end
static int status(lua_State *L) {
  const cn_process *process = bind_check(L, 1, &PROCESS);
  lua_pushinteger(L, process->status);
  return process->id == 0;
}

// program() -> the path of the interpreter that runs this process
static int program(lua_State *L) {
  char path[PATH_MAX];
  if (!realpath("/proc/self/exe", path))
    bind_raise(L, "cannot find this program's own file, so cannot start workers; run it again");
  lua_pushstring(L, path);
  return 1;
}

static int follow_parent(lua_State *L) {
  (void)L;
  cn_process_follow_parent();
  return 0;
}

typedef struct {
  bool held;
  int descriptor;
} folder_lock;

static void release_lock(void *object) {
  folder_lock *self = object;
  if (self->held)
    close(self->descriptor);
}

// lock(folder) -> a lock that lasts until it is closed, or nothing if it cannot be had
static int lock(lua_State *L) {
  static const bind_class kind = {"lock", sizeof(folder_lock), release_lock};
  const char *path = bind_path(L, 1);
  folder_lock *self = bind_new(L, &kind);
  cn_folder_lock(path, &self->descriptor);
  self->held = self->descriptor >= 0;
  return self->held;
}

static const luaL_Reg functions[] = {{"start", start},   {"wait", wait_for},
                                     {"status", status}, {"program", program},
                                     {"lock", lock},     {"follow_parent", follow_parent},
                                     {NULL, NULL}};
BIND_MODULE(process, functions)
