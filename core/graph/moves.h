// The greedy core of Infomap. With h(x) = x log2 x, the map equation for an undirected network is
//
//   L = h(sum of q) - 2 sum of h(q) + sum of h(q + p) - sum over nodes of h(flow)
//
// where a module's p is its nodes' flow, and its q the weight of the arcs that leave it. Nothing
// here is normalised: dividing L by the total flow gives bits.
#pragma once

#include "base/random.h"
#include "graph/network.h"

// A network whose nodes may stand for groups of nodes.
typedef struct {
  cn_network network;
  double *flows;  // by node; includes the arcs inside a group
  double outside; // the flow that leaves the network, when it is one module of a larger one
} cn_level;

void cn_level_free(cn_level *level);

// Renumbers labels (each below `nodes`) from 0 in order of appearance, and counts them.
cn_status cn_renumber(cn_job *job, uint32_t *labels, size_t nodes, size_t *count);

// Lists the nodes by label: those of label g are members[starts[g] .. starts[g + 1]). Free both
// arrays even after a failure.
typedef struct {
  uint32_t *members, *starts;
} cn_groups;
cn_status cn_group(cn_job *job, const uint32_t *labels, size_t nodes, size_t count,
                   cn_groups *groups);

// The level whose nodes are the `count` groups of `labels`. Free it even after a failure.
cn_status cn_level_merge(cn_job *job, const cn_level *level, const uint32_t *labels, size_t count,
                         cn_level *merged);

// Improves `modules` (by node): moves nodes while that shortens the code, then moves whole modules
// likewise, and so on. Leaves them renumbered, and gives L without its last sum, which is constant.
cn_status cn_level_improve(cn_job *job, const cn_level *level, cn_random *random, uint32_t *modules,
                           double *length);

double cn_plogp(double x);
