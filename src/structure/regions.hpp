// Arranges the lines that were read as text into paragraphs and tables, in reading order.
#pragma once

#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "structure/stacks.hpp"

namespace recto {

// Where a piece stands in a table.
struct Slot {
  int row = 0;
  int column = 0;
  int column_span = 1;
};

struct Entry {
  int piece = 0;
  Slot slot;
};

// One printed line of a region, in the order of reading.
using Row = std::vector<Entry>;

struct Region {
  Box box;
  bool table = false;
  std::vector<std::vector<Row>> paragraphs;  // A table has one.
};

struct RegionOptions {
  bool columns = true;  // Otherwise all that is at one height is one row.
  bool tables = true;
  bool right_to_left = false;
};

struct RuleGrids {
  Grid level;
  Grid upright;
};

std::vector<Region> find_regions(std::vector<Piece> pieces, const RuleGrids& rules,
                                 const RegionOptions& options, const Deadline& deadline);

}  // namespace recto
