#include "ngrams/rows.h"

cn_status cn_fail_row(cn_job *job, const cn_block *block, const char *at, const char *problem) {
  return CN_FAIL(job, "%s:%" PRIu64 ": %s", block->name, cn_block_line(block, at), problem);
}

cn_status cn_read_rows(cn_job *job, cn_row_reader *reader, const cn_block *block) {
  return CN_SIMD_PICK(cn_read_rows)(job, reader, block);
}
