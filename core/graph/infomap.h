// Two-level Infomap (Rosvall and Bergstrom 2008; Rosvall, Axelsson and Bergstrom 2009): the
// clusters that give the shortest description of a random walk on the network.
#pragma once

#include "graph/network.h"

typedef struct {
  uint64_t seed;
  size_t trials; // independent searches, of which the best is kept
} cn_infomap_options;

// Fills `clusters`, by node. They are numbered from 0, the largest first and ties to the one with
// the earliest node; a node without edges is alone. The codelength is in bits a step. The network
// must have an edge.
cn_status cn_infomap(cn_job *job, const cn_network *network, cn_infomap_options options,
                     uint32_t *clusters, double *codelength);
