// connote.core.graph: graphs of words, and their clusters.
#include "graph/graph.h"

#include "binding/objects.h"
#include "graph/infomap.h"

enum { MOST_TRIALS = 1000 };

static void release(void *graph) {
  cn_graph_free(graph);
}

static const bind_class graph_class = {"graph", sizeof(cn_graph), release};

static const cn_graph *graph_at(lua_State *L) {
  return bind_check(L, 1, &graph_class);
}

// build(model, options) -> graph, edges, links, links kept, the highest cosine
static int build(lua_State *L) {
  cn_graph_options options = {.k = bind_size_field(L, 2, "k", 1, SIZE_MAX),
                              .threshold = bind_number_field(L, 2, "threshold"),
                              .limit = bind_size_field(L, 2, "limit", 0, SIZE_MAX)};
  luaL_argcheck(L, options.threshold >= 0, 2, "negative threshold");
  int threads = bind_threads_field(L, 2);
  cn_graph *graph = bind_new(L, &graph_class);
  const cn_model *model = bind_whole_model(L, 1);
  cn_job job = bind_begin(threads);
  bind_end(L, &job, cn_graph_build(&job, model, options, graph));
  size_t arcs = graph->network.starts[graph->network.nodes];
  lua_pushinteger(L, (lua_Integer)(arcs / 2));
  lua_pushinteger(L, (lua_Integer)graph->links);
  lua_pushinteger(L, (lua_Integer)graph->kept);
  lua_pushnumber(L, graph->highest);
  bind_account(L, arcs * sizeof(cn_arc));
  return 5;
}

// arcs(graph, node) -> a list of its neighbours, a list of their weights
static int arcs(lua_State *L) {
  size_t node = bind_size(L, 2, 1, graph_at(L)->network.nodes) - 1;
  size_t start = graph_at(L)->network.starts[node], end = graph_at(L)->network.starts[node + 1];
  lua_createtable(L, (int)(end - start), 0);
  lua_createtable(L, (int)(end - start), 0);
  const cn_arc *own = graph_at(L)->network.arcs + start;
  for (size_t i = 0; i < end - start; i++) {
    lua_pushinteger(L, (lua_Integer)own[i].to + 1);
    lua_rawseti(L, -3, (lua_Integer)i + 1);
    lua_pushnumber(L, own[i].weight);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 2;
}

// isolated(graph) -> how many nodes have no edge
static int isolated(lua_State *L) {
  const cn_network *network = &graph_at(L)->network;
  lua_Integer count = 0;
  for (size_t node = 0; node < network->nodes; node++)
    count += network->starts[node] == network->starts[node + 1];
  lua_pushinteger(L, count);
  return 1;
}

// clusters(graph, options) -> each node's cluster, the codelength
static int clusters(lua_State *L) {
  cn_infomap_options options = {.seed = bind_size_field(L, 2, "seed", 0, SIZE_MAX),
                                .trials = bind_size_field(L, 2, "trials", 1, MOST_TRIALS)};
  int threads = bind_threads_field(L, 2);
  size_t nodes = graph_at(L)->network.nodes;
  uint32_t *found = bind_array(L, nodes, sizeof *found);
  const cn_network *network = &graph_at(L)->network;
  luaL_argcheck(L, network->starts[nodes] > 0, 1, "no edges");
  double codelength = 0;
  cn_job job = bind_begin(threads);
  bind_end(L, &job, cn_infomap(&job, network, options, found, &codelength));
  lua_createtable(L, (int)nodes, 0);
  for (size_t node = 0; node < nodes; node++) {
    lua_pushinteger(L, (lua_Integer)found[node] + 1);
    lua_rawseti(L, -2, (lua_Integer)node + 1);
  }
  lua_pushnumber(L, codelength);
  return 2;
}

// save(graph, path, names, head, tail, and the four texts around an edge's fields)
static int save(lua_State *L) {
  const char *path = bind_path(L, 2);
  luaL_checktype(L, 3, LUA_TTABLE);
  cn_graph_format format = {.head = bind_span(L, 4), .tail = bind_span(L, 5)};
  for (int i = 0; i < 4; i++)
    format.around[i] = bind_span(L, 6 + i);
  size_t nodes = graph_at(L)->network.nodes;
  cn_span *names = bind_array(L, nodes, sizeof *names);
  for (size_t node = 0; node < nodes; node++) {
    luaL_argcheck(L, lua_rawgeti(L, 3, (lua_Integer)node + 1) == LUA_TSTRING, 3, "not a name");
    names[node].data = lua_tolstring(L, -1, &names[node].size);
    lua_pop(L, 1);
  }
  format.names = names;
  const cn_graph *graph = graph_at(L);
  cn_job job = bind_begin(0);
  bind_end(L, &job, cn_graph_save(&job, graph, &format, path));
  return 0;
}

static const luaL_Reg functions[] = {{"build", build},       {"arcs", arcs}, {"isolated", isolated},
                                     {"clusters", clusters}, {"save", save}, {NULL, NULL}};
BIND_MODULE(graph, functions)
