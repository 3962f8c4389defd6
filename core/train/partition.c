#include "train/partition.h"

#include <math.h>

// Below these, tiles would be half empty, or would draw the same few negatives again and again.
// Whoever asks for the most parts puts many cores first, and gets smaller blocks.
enum { LEAST_RUNS = 64, LEAST_BLOCK_PAIRS = 512, LEAST_SMALL_BLOCK_PAIRS = 200 };

// The share of all contexts that the first run may hold: see weigh_run.
static const double MOST_FIRST_RUN_SHARE = 0.6;

// How often a word is a context, up to a common factor.
static double context_mass(const cn_vocabulary *vocabulary, size_t from, size_t to) {
  double mass = 0;
  for (size_t word = from; word < CN_MIN(to, vocabulary->size); word++)
    mass += vocabulary->keep[word] * (double)vocabulary->counts[word];
  return mass;
}

// count^0.75, from square roots because they round alike on every machine.
static double negative_mass(const cn_vocabulary *vocabulary, size_t from, size_t to) {
  double mass = 0;
  for (size_t word = from; word < CN_MIN(to, vocabulary->size); word++) {
    double root = sqrt((double)vocabulary->counts[word]);
    mass += root * sqrt(root);
  }
  return mass;
}

uint32_t cn_choose_parts(const cn_vocabulary *vocabulary, double chunk_pairs, size_t most) {
  double contexts = context_mass(vocabulary, 0, vocabulary->size);
  size_t parts = CN_MAX_PARTS;
  size_t block_pairs = most < CN_MAX_PARTS ? LEAST_BLOCK_PAIRS : LEAST_SMALL_BLOCK_PAIRS;
  while (parts > 1 && (parts > most || parts * LEAST_RUNS > vocabulary->size ||
                       (double)(parts * parts * block_pairs) > chunk_pairs ||
                       context_mass(vocabulary, 0, parts) > MOST_FIRST_RUN_SHARE * contexts))
    parts /= 2;
  return (uint32_t)parts;
}

cn_status cn_partition_create(cn_job *job, size_t words, uint32_t parts, cn_partition *partition) {
  size_t runs = (words + parts - 1) / parts;
  *partition = (cn_partition){parts, (uint32_t)__builtin_ctz(parts), runs, cn_alloc(job, runs, 1)};
  return cn_poll(job);
}

void cn_partition_turn(cn_partition *partition, cn_random stream) {
  for (size_t run = 0; run < partition->runs; run++)
    partition->turns[run] = (uint8_t)(cn_random_next(&stream) & (partition->parts - 1));
}

// A word is in a given part once in P turns, and then stands for its whole run: hence the weight
// P x mass(word) / mass(run). But it never shares a part with the rest of its run, and it is no
// negative to itself, so it misses all the pairs whose context is in its run, where word2vec would
// have it miss only its own. The second factor makes up for that.
static void weigh_run(const cn_vocabulary *vocabulary, size_t first, size_t parts, double contexts,
                      float *weights) {
  double run_mass = negative_mass(vocabulary, first, first + parts);
  double outside_run = contexts - context_mass(vocabulary, first, first + parts);
  for (size_t word = first; word < CN_MIN(first + parts, vocabulary->size); word++) {
    double share = (double)parts * negative_mass(vocabulary, word, word + 1) / run_mass;
    double outside_word = contexts - context_mass(vocabulary, word, word + 1);
    weights[word] = (float)(outside_run > 0 ? share * outside_word / outside_run : share);
  }
}

// `shares` have mean 1 and are used up.
static void build_aliases(double *shares, size_t runs, struct cn_alias *aliases) {
  for (size_t run = 0; run < runs; run++)
    aliases[run] = (struct cn_alias){UINT32_MAX, (uint32_t)run};
  // A light run is topped up from a heavy one. A heavy one that turns light is topped up next.
  size_t heavy = 0;
  for (size_t next = 0; next < runs; next++) {
    for (size_t light = next; shares[light] < 1; light = heavy) {
      while (heavy < runs && (shares[heavy] < 1 || aliases[heavy].other != heavy))
        heavy++;
      if (heavy == runs)
        return;
      aliases[light] = (struct cn_alias){(uint32_t)(shares[light] * 0x1p32), (uint32_t)heavy};
      shares[heavy] -= 1 - shares[light];
      shares[light] = 1;
    }
  }
}

cn_status cn_negatives_create(cn_job *job, const cn_vocabulary *vocabulary,
                              const cn_partition *partition, cn_negatives *negatives) {
  size_t runs = partition->runs, parts = partition->parts;
  double *shares = cn_alloc(job, runs, sizeof *shares);
  negatives->aliases = cn_alloc(job, runs, sizeof *negatives->aliases);
  negatives->weights = cn_alloc(job, runs * parts, sizeof *negatives->weights);
  if (cn_poll(job) == CN_OK) {
    double total = negative_mass(vocabulary, 0, vocabulary->size);
    double contexts = context_mass(vocabulary, 0, vocabulary->size);
    for (size_t run = 0; run < runs; run++) {
      shares[run] =
          negative_mass(vocabulary, run * parts, (run + 1) * parts) * (double)runs / total;
      if (run < CN_HEAVY_RUNS)
        negatives->shares[run] = (float)(shares[run] / (double)runs);
      weigh_run(vocabulary, run * parts, parts, contexts, negatives->weights);
    }
    build_aliases(shares, runs, negatives->aliases);
  }
  free(shares);
  return job->status;
}

void cn_negatives_free(cn_negatives *negatives) {
  free(negatives->aliases);
  free(negatives->weights);
}
