#include "train/schedule.h"

// With fewer rows of squares for each thread, the heavy ones would keep the others waiting.
enum { ROWS_PER_THREAD = 8 };

void cn_schedule_start(cn_schedule *schedule, uint32_t parts, int threads) {
  uint32_t side = parts;
  while (side > 1 && parts / side < ROWS_PER_THREAD * (uint32_t)threads)
    side /= 2;
  *schedule = (cn_schedule){.side = side, .count = parts / side};
}

cn_claim cn_schedule_claim(cn_schedule *schedule, cn_square *square) {
  for (;;) {
    cn_square best = {0, schedule->count};
    bool unclaimed = false;
    for (uint32_t i = 0; i < schedule->count; i++) {
      uint32_t row = i ^ square->row, state = schedule->inputs[row], turn = state / 2;
      unclaimed |= (state + 1) / 2 < schedule->count;
      if (state % 2 == 0 && turn < best.turn && schedule->outputs[row ^ turn] == turn)
        best = (cn_square){row, turn};
    }
    if (best.turn == schedule->count)
      return unclaimed ? CN_SQUARES_BUSY : CN_SQUARES_DONE;
    unsigned short idle = (unsigned short)(2 * best.turn);
    if (atomic_compare_exchange_strong(&schedule->inputs[best.row], &idle, idle + 1)) {
      *square = best;
      return CN_SQUARE_CLAIMED;
    }
  }
}

void cn_schedule_finish(cn_schedule *schedule, cn_square square) {
  schedule->outputs[square.row ^ square.turn]++;
  schedule->inputs[square.row]++;
}

// Quarter by quarter, at every scale, which suits a cache of any size: the part takes the even bits
// of `step`, and the round the odd ones.
void cn_square_block(const cn_schedule *schedule, cn_square square, uint32_t step, uint32_t *part,
                     uint32_t *round) {
  *part = square.row * schedule->side;
  *round = square.turn * schedule->side;
  for (uint32_t bit = 0; 1U << bit < schedule->side; bit++) {
    *part |= (step >> (2 * bit) & 1) << bit;
    *round |= (step >> (2 * bit + 1) & 1) << bit;
  }
}
