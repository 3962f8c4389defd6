// A weighted, undirected network. Each edge is stored as an arc from both of its ends.
#pragma once

#include "base/memory.h"

typedef struct {
  uint32_t to;
  float weight; // positive
} cn_arc;

// All zeros is an empty network.
typedef struct {
  size_t nodes;
  size_t *starts; // node v's arcs are arcs[starts[v] .. starts[v + 1]); none leads back to v
  cn_arc *arcs;
} cn_network;

static inline void cn_network_free(cn_network *network) {
  free(network->starts);
  free(network->arcs);
  *network = (cn_network){0};
}
