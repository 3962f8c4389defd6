// The order of a chunk's blocks. In round r, input part i meets output part i xor r, so a round's
// blocks share no row. Each part meets its blocks in the order of the rounds, and any way of
// running them that keeps this order gives the same bytes. So threads wait for no round to end:
// each takes whatever has become ready.
//
// Work is handed out in squares: `side` input parts over `side` rounds, which touch only `side`
// output parts and so stay in cache.
#pragma once

#include "train/partition.h"

typedef struct {
  uint32_t side, count;                // `count` squares lie along each edge of the chunk
  atomic_ushort inputs[CN_MAX_PARTS];  // by row: twice the squares done, plus 1 during one
  atomic_ushort outputs[CN_MAX_PARTS]; // by column: the squares done
} cn_schedule;

typedef struct {
  uint32_t row, turn; // its input parts start at row x side, and its rounds at turn x side
} cn_square;

typedef enum { CN_SQUARE_CLAIMED, CN_SQUARES_BUSY, CN_SQUARES_DONE } cn_claim;

void cn_schedule_start(cn_schedule *schedule, uint32_t parts, int threads);

// Claims the ready square that is furthest behind. `*square` comes in as the thread's last one,
// whose input rows are still in its cache, and which therefore wins a tie.
cn_claim cn_schedule_claim(cn_schedule *schedule, cn_square *square);

void cn_schedule_finish(cn_schedule *schedule, cn_square square);

// The input part and the round of a square's block, for `step` from 0 to side x side - 1.
void cn_square_block(const cn_schedule *schedule, cn_square square, uint32_t step, uint32_t *part,
                     uint32_t *round);
