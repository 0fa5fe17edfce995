// Stacks: lines that follow one another down a column with no fork or join.
#pragma once

#include <span>
#include <vector>

#include "segment/grid.hpp"

namespace recto {

// A line that was read as text, or a row of them, in the level frame.
struct Piece {
  Box box;  // From ascent to descent.
  int baseline = 0;
  bool tabular = false;  // A row with wide gaps in it.

  [[nodiscard]] int height() const { return box.height(); }
};

struct Stack {
  std::vector<int> pieces;  // From the top.
  Box box;
  int height = 0;      // Of its typical line.
  bool prose = false;  // Running text, as against cells, labels or a heading.
};

// Level rules part lines of text, but not the rows of a table.
std::vector<Stack> find_stacks(std::span<const Piece> pieces, const Grid& level_rules);

Grid grid_of(std::span<const Piece> pieces);

}  // namespace recto
