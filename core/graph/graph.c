#include "graph/graph.h"

#include "base/number.h"
#include "io/writer.h"
#include "search/search.h"

enum { FLUSH_BYTES = 1 << 18 };

void cn_graph_free(cn_graph *graph) {
  cn_network_free(&graph->network);
  *graph = (cn_graph){0};
}

// Sets `starts` so that placing each arc at starts[node + 1]++ leaves them right, given each node's
// number of arcs in starts[node + 2].
static cn_status make_room(cn_job *job, cn_network *network) {
  for (size_t node = 0; node < network->nodes; node++)
    network->starts[node + 2] += network->starts[node + 1];
  network->arcs = cn_alloc_large(job, network->starts[network->nodes + 1], sizeof *network->arcs);
  return cn_poll(job);
}

static void place(cn_network *network, uint32_t from, uint32_t to, float weight) {
  network->arcs[network->starts[from + 1]++] = (cn_arc){to, weight};
}

// Files each link that passes under its later word. There its arcs come out in no order, and twice
// where two words chose each other.
static cn_status file_links(cn_job *job, const cn_neighbours *found, double threshold,
                            cn_graph *graph, cn_network *filed) {
  graph->links = found->count * found->k;
  graph->highest = -1;
  for (size_t i = 0; i < graph->links; i++) {
    graph->highest = CN_MAX(graph->highest, found->similarities[i]);
    if (found->similarities[i] > threshold)
      filed->starts[CN_MAX(i / found->k, found->ids[i]) + 2]++;
  }
  CN_TRY(make_room(job, filed));
  for (size_t i = 0; i < graph->links; i++) {
    uint32_t word = (uint32_t)(i / found->k), other = found->ids[i];
    if (found->similarities[i] > threshold)
      place(filed, CN_MAX(word, other), CN_MIN(word, other), found->similarities[i]);
  }
  graph->kept = filed->starts[filed->nodes];
  return CN_OK;
}

static int compare_ends(const void *left, const void *right) {
  uint32_t a = ((const cn_arc *)left)->to, b = ((const cn_arc *)right)->to;
  return (a > b) - (a < b);
}

static bool is_repeat(const cn_network *filed, size_t node, size_t arc) {
  return arc > filed->starts[node] && filed->arcs[arc].to == filed->arcs[arc - 1].to;
}

static cn_status link_words(cn_job *job, const cn_neighbours *found, double threshold,
                            cn_graph *graph, cn_network *filed) {
  size_t nodes = found->count;
  cn_network *network = &graph->network;
  *filed = (cn_network){nodes, cn_alloc(job, nodes + 2, sizeof(size_t)), NULL};
  *network = (cn_network){nodes, cn_alloc(job, nodes + 2, sizeof(size_t)), NULL};
  CN_TRY(cn_poll(job));
  CN_TRY(file_links(job, found, threshold, graph, filed));
#pragma omp parallel for num_threads(job->threads) schedule(dynamic, 256)
  for (size_t node = 0; node < nodes; node++)
    qsort(filed->arcs + filed->starts[node], filed->starts[node + 1] - filed->starts[node],
          sizeof(cn_arc), compare_ends);
  for (size_t node = 0; node < nodes; node++)
    for (size_t i = filed->starts[node]; i < filed->starts[node + 1]; i++) {
      network->starts[node + 2] += !is_repeat(filed, node, i);
      network->starts[filed->arcs[i].to + 2] += !is_repeat(filed, node, i);
    }
  CN_TRY(make_room(job, network));
  for (uint32_t node = 0; node < nodes; node++)
    for (size_t i = filed->starts[node]; i < filed->starts[node + 1]; i++)
      if (!is_repeat(filed, node, i)) {
        place(network, node, filed->arcs[i].to, filed->arcs[i].weight);
        place(network, filed->arcs[i].to, node, filed->arcs[i].weight);
      }
  return CN_OK;
}

cn_status cn_graph_build(cn_job *job, const cn_model *model, cn_graph_options options,
                         cn_graph *graph) {
  size_t count = options.limit ? CN_MIN(options.limit, model->words.count) : model->words.count;
  double links = (double)count * (double)CN_MIN(options.k, count);
  CN_TRY(cn_check_memory(job, links * 3 * sizeof(cn_arc), "the graph", "lower k or set a limit"));
  cn_neighbours found = {0};
  cn_network filed = {0};
  cn_status status =
      cn_nearest(job, (cn_queries){.count = count, .model = model},
                 (cn_search){.model = model, .limit = count, .k = options.k}, &found);
  if (status == CN_OK)
    status = link_words(job, &found, options.threshold, graph, &filed);
  cn_neighbours_free(&found);
  cn_network_free(&filed);
  return status;
}

static cn_status write_edges(cn_job *job, const cn_network *network, const cn_graph_format *format,
                             cn_writer *writer, cn_buffer *text) {
  CN_TRY(cn_writer_put(job, writer, format->head.data, format->head.size));
  for (size_t node = 0; node < network->nodes; node++) {
    for (size_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
      cn_arc arc = network->arcs[i];
      if (arc.to < node)
        continue;
      char digits[CN_FLOAT_TEXT];
      cn_span weight = {digits, (size_t)(cn_print_float(digits, arc.weight) - digits)};
      cn_span parts[] = {format->around[0],     format->names[node], format->around[1],
                         format->names[arc.to], format->around[2],   weight,
                         format->around[3]};
      for (size_t part = 0; part < CN_COUNT(parts); part++)
        CN_TRY(cn_buffer_append(job, text, parts[part].data, parts[part].size));
    }
    if (text->size >= FLUSH_BYTES || node + 1 == network->nodes) {
      CN_TRY(cn_poll(job));
      CN_TRY(cn_writer_put(job, writer, text->data, text->size));
      text->size = 0;
    }
  }
  return cn_writer_put(job, writer, format->tail.data, format->tail.size);
}

cn_status cn_graph_save(cn_job *job, const cn_graph *graph, const cn_graph_format *format,
                        const char *path) {
  cn_writer *writer;
  cn_buffer text = {0};
  cn_status status = cn_writer_open(job, path, &writer);
  if (status == CN_OK)
    status = write_edges(job, &graph->network, format, writer, &text);
  free(text.data);
  return cn_writer_close(job, writer, status);
}
