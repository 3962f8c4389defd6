// The graph of a model's words: each is joined to its nearest neighbours.
#pragma once

#include "graph/network.h"
#include "model/model.h"

// All zeros is an empty graph. Node v is the word with id v.
typedef struct {
  cn_network network; // each node's arcs are in order of their other end
  uint64_t links;     // pairs of a word and one of its nearest
  uint64_t kept;      // those above the threshold
  float highest;      // the highest cosine of any link
} cn_graph;

typedef struct {
  size_t k;
  double threshold; // not negative
  size_t limit;     // only the model's first so many words; 0 for all
} cn_graph_options;

// Two words share an edge, weighted by their cosine, if that is above the threshold and either is
// among the other's k nearest. Free the graph even after a failure.
cn_status cn_graph_build(cn_job *job, const cn_model *model, cn_graph_options options,
                         cn_graph *graph);
void cn_graph_free(cn_graph *graph);

// A file of edges: the head, then for each edge `around[0]`, a name, `around[1]`, a name,
// `around[2]`, the weight and `around[3]`, and then the tail.
typedef struct {
  cn_span head, around[4], tail;
  const cn_span *names; // by node, escaped for the format
} cn_graph_format;

cn_status cn_graph_save(cn_job *job, const cn_graph *graph, const cn_graph_format *format,
                        const char *path);
