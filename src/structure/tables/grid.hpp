// The steps from the lines in a table's area to its cells. Each fills in more of a Grid.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "structure/tables/text.hpp"

namespace recto::tables {

// The words of a band that are in one cell.
struct Piece : Text {
  std::span<const Token> tokens;
  int first_column = 0;
  int last_column = 0;
};

// The lines on one baseline.
struct Band {
  std::vector<int> lines;
  std::vector<Token> tokens;  // From left to right, like the lines and the pieces.
  std::vector<Piece> pieces;
  Box box;
  int baseline = 0;
};

struct GridRow {
  size_t first_band = 0;
  size_t end_band = 0;
  size_t fullest_band = 0;
};

struct GridCell : Text {
  Slot slot;
  std::vector<const Piece*> pieces;  // From the top.
};

struct Grid {
  Box box;

  std::vector<Band> bands;
  std::vector<int> borders;  // The x between each column and the next.
  std::vector<Box> columns;  // Around the text that is in each alone.
  std::vector<GridRow> rows;
  std::vector<GridCell> cells;
  int header_rows = 0;
};

// Sets the borders and columns, and cuts the bands into pieces.
void find_columns(Grid& grid, const Context& context);

// The x at which the grid is two things side by side, if it is.
std::optional<int> find_split(const Grid& grid, const Context& context);

// The first or the last band, if it is a title, a note or other text that is no part of the table.
const Band* band_outside(const Grid& grid, const Context& context);

void find_rows(Grid& grid, const Context& context);

// Sets the cells, with their spans, and the header.
void find_cells(Grid& grid, const Context& context);

}  // namespace recto::tables
