#include "text/spelling.h"

#include "text/unicode.h"

#include <utf8proc.h>

enum { LONGEST = 48, MOST_SUGGESTIONS = 16, WORDS_SEARCHED = 500000 };

typedef struct {
  int32_t points[LONGEST];
  size_t count;
} spelling;

static void spell(cn_span word, spelling *letters) {
  letters->count = cn_code_points(word, letters->points, LONGEST);
  for (size_t i = 0; i < letters->count; i++)
    letters->points[i] = utf8proc_tolower(letters->points[i]);
}

static size_t distance(const spelling *a, const spelling *b, size_t limit) {
  if (a->count > b->count + limit || b->count > a->count + limit)
    return limit + 1;
  size_t cost[LONGEST + 1][LONGEST + 1]; // between the first i points of a and the first j of b
  for (size_t j = 0; j <= b->count; j++)
    cost[0][j] = j;
  for (size_t i = 1; i <= a->count; i++) {
    size_t least = cost[i][0] = i;
    for (size_t j = 1; j <= b->count; j++) {
      size_t best = cost[i - 1][j - 1] + (a->points[i - 1] != b->points[j - 1]);
      best = CN_MIN(best, CN_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && a->points[i - 1] == b->points[j - 2] &&
          a->points[i - 2] == b->points[j - 1])
        best = CN_MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
      least = CN_MIN(least, best);
    }
    if (least > limit)
      return limit + 1;
  }
  return CN_MIN(cost[a->count][b->count], limit + 1);
}

size_t cn_edit_distance(cn_span a, cn_span b, size_t limit) {
  spelling first, second;
  spell(a, &first);
  spell(b, &second);
  return distance(&first, &second, limit);
}

size_t cn_near_spellings(const cn_words *words, cn_span word, uint32_t *ids, size_t capacity) {
  spelling asked, held;
  spell(word, &asked);
  size_t limit = asked.count <= 4 ? 1 : 2, distances[MOST_SUGGESTIONS], found = 0;
  capacity = CN_MIN(capacity, MOST_SUGGESTIONS);
  for (uint32_t id = 0; id < CN_MIN(words->count, WORDS_SEARCHED); id++) {
    spell(cn_words_get(words, id), &held);
    size_t edits = distance(&asked, &held, limit), place = found;
    while (place > 0 && distances[place - 1] > edits)
      place--;
    if (edits > limit || place == capacity)
      continue;
    found = CN_MIN(found + 1, capacity);
    for (size_t i = found - 1; i > place; i--) {
      ids[i] = ids[i - 1];
      distances[i] = distances[i - 1];
    }
    ids[place] = id;
    distances[place] = edits;
  }
  return found;
}
