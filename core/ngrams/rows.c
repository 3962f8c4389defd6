#include "ngrams/rows.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { YEAR_DIGITS = 4, COUNT_DIGITS = 18 };

cn_status cn_fail_row(cn_job *job, const cn_block *block, const char *at, const char *problem) {
  return CN_FAIL(job, "%s:%" PRIu64 ": %s", block->name, cn_block_line(block, at), problem);
}

static cn_status fail_layout(cn_job *job, const cn_block *block, const char *at) {
  return cn_fail_row(job, block, at,
                     "this is not a row of Google Books Ngrams, which has the n-gram, the year, "
                     "the matches (at most 18 digits) and the volumes, with tabs between them");
}

// Takes a number of 1 to `most` digits. The zeros after a block end the last one.
static inline bool take_number(const char **at, ptrdiff_t most, uint64_t *value) {
  const char *start = *at, *next = start;
  uint64_t sum = 0;
  for (unsigned digit; (digit = (unsigned char)*next - (unsigned)'0') < 10; next++)
    sum = 10 * sum + digit;
  *value = sum;
  *at = next;
  return next > start && next - start <= most;
}

// Takes `separator` and a count.
static inline bool take_field(const char **at, char separator, uint64_t *value) {
  return *(*at)++ == separator && take_number(at, COUNT_DIGITS, value);
}

// Nearly every year has four digits, which are converted together.
static inline bool take_year(const char **at, uint64_t *year) {
  uint32_t digits;
  memcpy(&digits, *at, sizeof digits);
  digits -= 0x30303030;
  if ((digits | (digits + 0x76767676)) & 0x80808080)
    return take_number(at, YEAR_DIGITS, year);
  digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff;
  *year = (digits & 0xff) * 100 + (digits >> 16);
  *at += YEAR_DIGITS;
  return true;
}

static cn_status hand_over(cn_job *job, cn_row_reader *reader, cn_ngram_rows *batch) {
  cn_status status = batch->count ? reader->take(job, reader->state, batch) : CN_OK;
  batch->count = 0;
  return status;
}

// Reads the years of one line, from its first tab at `at` to `end`.
static inline cn_status read_years(cn_job *job, cn_row_reader *reader, cn_ngram_rows *batch,
                                   const char *at, const char *end) {
  while (at < end) {
    uint64_t year, matches, unused;
    if (*at++ != '\t' || !take_year(&at, &year) || (*at != '\t' && *at != ','))
      return fail_layout(job, batch->block, batch->ngram.data);
    reader->first_year = CN_MIN(reader->first_year, (uint32_t)year);
    reader->last_year = CN_MAX(reader->last_year, (uint32_t)year);
    char separator = *at;
    if (!reader->wanted[year]) {
      if (separator == '\t' || !(at = memchr(at, '\t', (size_t)(end - at))))
        return CN_OK;
      continue;
    }
    bool sound = take_field(&at, separator, &matches) && take_field(&at, separator, &unused);
    if (sound && separator == '\t' && at < end)
      sound = take_field(&at, separator, &unused) && at == end;
    if (!sound)
      return fail_layout(job, batch->block, batch->ngram.data);
    if (batch->count == CN_MOST_ROWS)
      CN_TRY(hand_over(job, reader, batch));
    batch->rows[batch->count++] = (cn_year_matches){(uint32_t)year, matches};
  }
  return CN_OK;
}

static inline cn_status read_line(cn_job *job, cn_row_reader *reader, cn_ngram_rows *batch,
                                  cn_span line) {
  size_t size = batch->ngram.size;
  if (size >= line.size || line.data[size] != '\t' ||
      memcmp(line.data, batch->ngram.data, size) != 0) {
    CN_TRY(hand_over(job, reader, batch));
    const char *tab = memchr(line.data, '\t', line.size);
    if (!tab)
      return fail_layout(job, batch->block, line.data);
    size = (size_t)(tab - line.data);
  }
  batch->ngram = (cn_span){line.data, size};
  return read_years(job, reader, batch, line.data + size, line.data + line.size);
}

// Bit i says whether text[i] is a newline, for 64 bytes. Rows are so short that finding their ends
// together is faster than a call to memchr for each.
static inline uint64_t newlines_in(const char *text) {
  uint64_t found = 0;
#ifdef __SSE2__
  for (int i = 0; i < 64; i += 16) {
    __m128i equal =
        _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)(text + i)), _mm_set1_epi8('\n'));
    found |= (uint64_t)_mm_movemask_epi8(equal) << i;
  }
#else
  for (int i = 0; i < 64; i++)
    found |= (uint64_t)(text[i] == '\n') << i;
#endif
  return found;
}

static inline cn_status read_between(cn_job *job, cn_row_reader *reader, cn_ngram_rows *batch,
                                     const char *start, const char *end) {
  while (end > start && (unsigned char)end[-1] <= ' ')
    end--;
  return end > start ? read_line(job, reader, batch, (cn_span){start, (size_t)(end - start)})
                     : CN_OK;
}

cn_status cn_read_rows(cn_job *job, cn_row_reader *reader, const cn_block *block) {
  cn_ngram_rows batch = {.block = block, .ngram = {block->text.data, 0}};
  const char *start = block->text.data, *end = start + block->text.size;
  for (const char *window = start; window < end; window += 64) // the block's padding allows it
    for (uint64_t found = newlines_in(window); found; found &= found - 1) {
      const char *newline = window + __builtin_ctzll(found);
      CN_TRY(read_between(job, reader, &batch, start, newline));
      start = newline + 1;
    }
  CN_TRY(read_between(job, reader, &batch, start, end));
  return hand_over(job, reader, &batch);
}
