#include "graph/moves.h"

#include <math.h>

enum { MOST_SWEEPS = 12, POLL_NODES = 4096 };

// A move must gain this share of the node's flow, so that rounding cannot make nodes dither.
static const double LEAST_GAIN = 1e-6;

double cn_plogp(double x) {
  return x > 0 ? x * log2(x) : 0;
}

void cn_level_free(cn_level *level) {
  cn_network_free(&level->network);
  free(level->flows);
}

cn_status cn_renumber(cn_job *job, uint32_t *labels, size_t nodes, size_t *count) {
  uint32_t *numbers = cn_alloc(job, nodes, sizeof *numbers), used = 0;
  if (!numbers)
    return CN_FAILED;
  for (size_t node = 0; node < nodes; node++) {
    if (!numbers[labels[node]])
      numbers[labels[node]] = ++used;
    labels[node] = numbers[labels[node]] - 1;
  }
  free(numbers);
  *count = used;
  return CN_OK;
}

cn_status cn_group(cn_job *job, const uint32_t *labels, size_t nodes, size_t count,
                   cn_groups *groups) {
  groups->members = cn_alloc(job, nodes, sizeof *groups->members);
  groups->starts = cn_alloc(job, count + 2, sizeof *groups->starts);
  CN_TRY(cn_poll(job));
  for (size_t node = 0; node < nodes; node++)
    groups->starts[labels[node] + 2]++;
  for (size_t label = 0; label < count; label++)
    groups->starts[label + 2] += groups->starts[label + 1];
  for (uint32_t node = 0; node < nodes; node++)
    groups->members[groups->starts[labels[node] + 1]++] = node;
  return CN_OK;
}

// The weight from one node, or one group, to each label.
typedef struct {
  double *weights; // by label; zero unless the label is in `labels`
  uint32_t *labels;
  size_t count;
} links;

static links new_links(cn_job *job, size_t labels) {
  return (links){.weights = cn_alloc(job, labels, sizeof(double)),
                 .labels = cn_alloc(job, labels + 1, sizeof(uint32_t))};
}

static void add_links(links *self, const cn_network *network, const uint32_t *labels, size_t node) {
  size_t count = self->count;
  for (size_t i = network->starts[node], end = network->starts[node + 1]; i < end; i++) {
    uint32_t label = labels[network->arcs[i].to];
    self->labels[count] = label;
    count += self->weights[label] == 0;
    self->weights[label] += network->arcs[i].weight;
  }
  self->count = count;
}

static void clear_links(links *self) {
  while (self->count)
    self->weights[self->labels[--self->count]] = 0;
}

static cn_status merge_groups(cn_job *job, const cn_level *level, const uint32_t *labels,
                              cn_groups groups, links *out, cn_level *merged) {
  CN_TRY(cn_poll(job));
  cn_network *network = &merged->network;
  size_t arcs = 0, capacity = 0;
  for (size_t group = 0; group < network->nodes; group++) {
    for (size_t i = groups.starts[group]; i < groups.starts[group + 1]; i++) {
      merged->flows[group] += level->flows[groups.members[i]];
      add_links(out, &level->network, labels, groups.members[i]);
    }
    CN_TRY(CN_RESERVE(job, network->arcs, capacity, arcs + out->count));
    for (size_t i = 0; i < out->count; i++)
      if (out->labels[i] != group)
        network->arcs[arcs++] = (cn_arc){out->labels[i], (float)out->weights[out->labels[i]]};
    network->starts[group + 1] = arcs;
    clear_links(out);
  }
  return CN_OK;
}

cn_status cn_level_merge(cn_job *job, const cn_level *level, const uint32_t *labels, size_t count,
                         cn_level *merged) {
  *merged = (cn_level){{count, cn_alloc(job, count + 1, sizeof(size_t)), NULL},
                       cn_alloc(job, count, sizeof(double)),
                       level->outside};
  links out = new_links(job, count);
  cn_groups groups;
  cn_status status = cn_group(job, labels, level->network.nodes, count, &groups);
  if (status == CN_OK)
    status = merge_groups(job, level, labels, groups, &out, merged);
  free(groups.members);
  free(groups.starts);
  free(out.weights);
  free(out.labels);
  return status;
}

typedef struct {
  double flow, exit; // p and q
  double cost;       // its terms of L
  uint32_t size;
} module;

typedef struct {
  const cn_level *level;
  uint32_t *labels; // each node's module
  module *modules;
  double exits;    // the sum of q
  double *degree;  // by node: the weight of its arcs
  uint32_t *empty; // modules without nodes
  size_t empty_count;
  uint32_t *order;
  bool *settled; // by node: no neighbour has moved away since its last visit
  links out;
} mover;

static module make_module(double flow, double exit, uint32_t size) {
  return size ? (module){flow, exit, cn_plogp(exit + flow) - 2 * cn_plogp(exit), size}
              : (module){0};
}

static void start_modules(mover *self) {
  const cn_network *network = &self->level->network;
  for (uint32_t node = 0; node < network->nodes; node++) {
    double degree = 0, exit = 0;
    for (size_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
      cn_arc arc = network->arcs[i];
      degree += arc.weight;
      exit += arc.weight * (float)(self->labels[arc.to] != self->labels[node]);
    }
    module *home = &self->modules[self->labels[node]];
    *home = (module){home->flow + self->level->flows[node], home->exit + exit, 0, home->size + 1};
    self->degree[node] = degree;
    self->exits += exit;
    self->order[node] = node;
  }
  for (uint32_t label = 0; label < network->nodes; label++) {
    module *each = &self->modules[label];
    *each = make_module(each->flow, each->exit, each->size);
    if (!each->size)
      self->empty[self->empty_count++] = label;
  }
}

// Puts a node where the code is shortest: at home, in a neighbour's module or in a new one.
static bool move_node(mover *self, uint32_t node) {
  links *out = &self->out;
  add_links(out, &self->level->network, self->labels, node);
  uint32_t from = self->labels[node], best = from;
  module home = self->modules[from], joined = home;
  double flow = self->level->flows[node], degree = self->degree[node];
  module left =
      make_module(home.flow - flow, home.exit - degree + 2 * out->weights[from], home.size - 1);
  double exits = self->exits - home.exit + left.exit, best_exits = self->exits;
  double least = cn_plogp(self->exits) + home.cost - left.cost - LEAST_GAIN * flow;
  if (left.size && self->empty_count)
    out->labels[out->count++] = self->empty[self->empty_count - 1];
  for (size_t i = 0; i < out->count; i++) {
    uint32_t label = out->labels[i];
    if (label == from)
      continue;
    module other = self->modules[label];
    double added = degree - 2 * out->weights[label];
    module grown = make_module(other.flow + flow, other.exit + added, other.size + 1);
    double length = cn_plogp(exits + added) + grown.cost - other.cost;
    if (length < least) {
      least = length;
      best = label;
      joined = grown;
      best_exits = exits + added;
    }
  }
  clear_links(out);
  if (best == from)
    return false;
  self->empty_count -= joined.size == 1;
  if (!left.size)
    self->empty[self->empty_count++] = from;
  self->modules[from] = left;
  self->modules[best] = joined;
  self->exits = best_exits;
  self->labels[node] = best;
  return true;
}

// Visits the unsettled nodes in random order.
static cn_status sweep(cn_job *job, mover *self, cn_random *random, bool *moved) {
  const cn_network *network = &self->level->network;
  *moved = false;
  for (size_t i = 0; i < network->nodes; i++) {
    if (i % POLL_NODES == 0)
      CN_TRY(cn_poll(job));
    size_t pick = i + cn_random_below(random, network->nodes - i);
    uint32_t node = self->order[pick];
    self->order[pick] = self->order[i];
    self->order[i] = node;
    if (self->settled[node])
      continue;
    self->settled[node] = true;
    if (!move_node(self, node))
      continue;
    *moved = true;
    for (size_t arc = network->starts[node]; arc < network->starts[node + 1]; arc++)
      self->settled[network->arcs[arc].to] &=
          self->labels[network->arcs[arc].to] == self->labels[node];
  }
  return CN_OK;
}

static cn_status settle(cn_job *job, mover *self, cn_random *random, double *length) {
  CN_TRY(cn_poll(job));
  start_modules(self);
  bool moved = true;
  for (int round = 0; moved && round < MOST_SWEEPS; round++)
    CN_TRY(sweep(job, self, random, &moved));
  *length = cn_plogp(self->exits);
  for (size_t label = 0; label < self->level->network.nodes; label++)
    *length += self->modules[label].cost;
  return CN_OK;
}

static cn_status move_nodes(cn_job *job, const cn_level *level, cn_random *random,
                            uint32_t *modules, double *length) {
  size_t nodes = level->network.nodes;
  mover self = {.level = level,
                .modules = cn_alloc(job, nodes, sizeof *self.modules),
                .exits = level->outside,
                .degree = cn_alloc(job, nodes, sizeof *self.degree),
                .empty = cn_alloc(job, nodes, sizeof *self.empty),
                .order = cn_alloc(job, nodes, sizeof *self.order),
                .settled = cn_alloc(job, nodes, sizeof *self.settled),
                .out = new_links(job, nodes)};
  self.labels = modules;
  cn_status status = settle(job, &self, random, length);
  free(self.modules);
  free(self.degree);
  free(self.empty);
  free(self.order);
  free(self.settled);
  free(self.out.weights);
  free(self.out.labels);
  return status;
}

// `above` is the level that `modules` stand for, once there is one.
static cn_status climb(cn_job *job, const cn_level *level, cn_random *random, uint32_t *modules,
                       double *length, cn_level *above, uint32_t *labels) {
  size_t nodes = level->network.nodes, count;
  CN_TRY(move_nodes(job, level, random, modules, length));
  CN_TRY(cn_renumber(job, modules, nodes, &count));
  CN_TRY(cn_level_merge(job, level, modules, count, above));
  for (;;) {
    for (uint32_t node = 0; node < count; node++)
      labels[node] = node;
    CN_TRY(move_nodes(job, above, random, labels, length));
    CN_TRY(cn_renumber(job, labels, above->network.nodes, &count));
    if (count == above->network.nodes)
      return CN_OK;
    for (size_t node = 0; node < nodes; node++)
      modules[node] = labels[modules[node]];
    cn_level below = *above;
    cn_status status = cn_level_merge(job, &below, labels, count, above);
    cn_level_free(&below);
    CN_TRY(status);
  }
}

cn_status cn_level_improve(cn_job *job, const cn_level *level, cn_random *random, uint32_t *modules,
                           double *length) {
  cn_level above = {0};
  uint32_t *labels = cn_alloc(job, level->network.nodes, sizeof *labels);
  cn_status status =
      labels ? climb(job, level, random, modules, length, &above, labels) : CN_FAILED;
  cn_level_free(&above);
  free(labels);
  return status;
}
