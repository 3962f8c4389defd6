// Pairs with the number of draws that each is due in an epoch, laid out for drawing quickly.
//
// A pair that is due up to 2^k draws lies on shelf k, a mapped scratch file of 8 bytes a pair. An
// epoch visits that shelf's pairs 2^k times, and a visit draws a pair at most once in each
// direction. That matters: copies of a pair that arrive together are trained from the same old
// values, and overshoot. Over the epoch a pair gets the draws that it is due, rounded up or down at
// random.
#pragma once

#include "io/writer.h"
#include "train/source.h"

enum { CN_URN_SHELVES = 52, CN_URN_WORD_BITS = 24 };

// All zeros, and then `scales`, is an empty urn.
typedef struct {
  const float *scales; // by word: its draws as input for each unit of a pair's weight
  cn_writer *writers[CN_URN_SHELVES];
  cn_span shelves[CN_URN_SHELVES];
} cn_urn;

// Adds a pair in both directions. Its ids fit CN_URN_WORD_BITS, and it is due under 2^51 draws.
cn_status cn_urn_add(cn_job *job, cn_urn *urn, cn_pair pair, double weight);

// Ends the adding.
cn_status cn_urn_seal(cn_job *job, cn_urn *urn);

// The `fill` of a cn_pair_source whose state is a sealed urn.
cn_status cn_urn_draw(cn_job *job, const void *urn, cn_slice slice, cn_pairs *pairs);

void cn_urn_free(cn_urn *urn);
