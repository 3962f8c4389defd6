// A table's text, cut into rows of cells.
//
// Blanks around a cell do not count. A cell may be in quotes, which it doubles inside. Between
// commas or semicolons a cell that starts with a quote must end with one; elsewhere a stray quote
// is a word, as in dictionaries made from text. Empty rows and comments ("# ...", and Markdown's
// fences and rules) are left out.
#pragma once

#include "base/memory.h"

// Separators other than a character. Any run of spaces may hold a dash, as in "rich - poor".
enum { CN_NO_SEPARATOR = 0, CN_ANY_SPACES = ' ' };

enum { CN_MAX_GRID_BYTES = 1 << 30 };

typedef struct {
  cn_span text;
  bool quoted;
} cn_cell;

typedef struct {
  uint32_t at;           // where it starts in the text that was given
  uint32_t first, count; // its cells
  bool after_gap;        // it follows a row that was left out
} cn_grid_row;

// All zeros is empty.
typedef struct {
  char *text;
  struct cn_grid_cell {
    uint32_t start, size : 31, quoted : 1;
  } * cells;
  cn_grid_row *rows;
  size_t cell_count, cell_capacity, row_count, row_capacity;
  bool all_quoted; // it has several rows and columns, and quotes around every cell
} cn_grid;

void cn_grid_free(cn_grid *grid);

// `text` ends with a line break. `*read` is its size, or else the start of the first row whose
// quote is not closed, where the grid then ends. Free `grid` even after a failure.
cn_status cn_grid_parse(cn_job *job, cn_span text, char separator, cn_grid *grid, size_t *read);

// A place past the row's end has an empty cell.
static inline cn_cell cn_grid_cell(const cn_grid *grid, size_t row, size_t place) {
  if (place >= grid->rows[row].count)
    return (cn_cell){{"", 0}, false};
  struct cn_grid_cell cell = grid->cells[grid->rows[row].first + place];
  return (cn_cell){{grid->text + cell.start, cell.size}, cell.quoted};
}

// How many of a row's cells are not empty.
size_t cn_grid_filled(const cn_grid *grid, size_t row);

// How many cells a row has up to its last that is not empty.
size_t cn_grid_width(const cn_grid *grid, size_t row);

// Text without the blanks at its ends: spaces, tabs and the invisible ones that get pasted in.
cn_span cn_trim(cn_span text);
