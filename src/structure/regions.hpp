// Arranges the lines that are text into paragraphs and tables, in reading order. It works on their
// boxes alone, so it can neither change nor drop any text.
#pragma once

#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "segment/box_index.hpp"

namespace recto {

struct TableSlot {
  int row = 0;
  int column = 0;
  int column_span = 1;
};

struct LineBox {
  int id = 0;  // The caller's number for it, from 0.
  Box box;     // From ascent to descent, in the deskewed frame.
  int ascent = 0;
  int quarter_turns = 0;  // Clockwise, to set it upright.
  bool tabular = false;   // It is the outline of a row with wide gaps in it.
  TableSlot slot{};       // Set in a table.

  [[nodiscard]] int height() const { return box.height(); }
  [[nodiscard]] int baseline() const { return box.top + ascent; }
};

// Lines that stand side by side and are read across, as a label and its value are.
struct Row {
  std::vector<LineBox> lines;  // In reading order.
  LineBox outline;             // All of them as one.
};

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

struct RuleIndex {
  BoxIndex horizontal;
  BoxIndex vertical;
};

// Each line is in one region. The boxes of the result are in a frame where it reads from left to
// right, which may be turned or mirrored.
std::vector<Region> find_regions(std::vector<LineBox> lines, const RuleIndex& rules,
                                 const RegionOptions& options, const Deadline& deadline);

// Indices into `blocks`, for a page that reads from left to right.
std::vector<int> reading_order(std::span<const Box> blocks, std::span<const Box> gutters,
                               const Deadline& deadline);

// Pictures are large patches of `graphics` with no `text`, of that `size`, among them.
std::vector<Box> find_pictures(std::span<const Box> graphics, std::span<const Box> text, int size);

}  // namespace recto
