// Arranges the lines that are text into paragraphs and tables, in reading order. It only refers to
// the lines, so it can neither change nor drop any text.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "segment/box_index.hpp"
#include "structure/tables/tables.hpp"

namespace recto {

struct LineBox {
  int id = 0;  // The caller's number for it, from 0.
  Box box;     // From ascent to descent, in the deskewed frame.
  int ascent = 0;
  int quarter_turns = 0;        // Clockwise, to set it upright.
  bool tabular = false;         // It is the outline of a row with wide gaps in it.
  bool is_turned_head = false;  // Of a column. Its box stands in for the sideways line.

  [[nodiscard]] int height() const { return box.height(); }
  [[nodiscard]] int baseline() const { return box.top + ascent; }
};

struct LineWords {
  int shade = 0;                         // The brightness of its ground.
  std::vector<tables::InputWord> words;  // Measured from the line's left end, were it upright.
};

// Lines that stand side by side and are read across, as a label and its value are.
struct Row {
  std::vector<LineBox> lines;  // In reading order.
  LineBox outline;             // All of them as one.
};

struct Region {
  Box box;
  std::vector<std::vector<Row>> paragraphs;  // A table has one, with a row for each of its bands.
  std::optional<tables::FoundTable> table{};
};

struct RegionOptions {
  bool columns = true;  // Otherwise all that is at one height is one row.
  bool tables = true;
  bool right_to_left = false;
};

// Each line is in one region. The boxes of the result are in a frame where it reads from left to
// right, which may be turned or mirrored. `words` has an entry for each id.
std::vector<Region> find_regions(std::vector<LineBox> lines, std::span<const LineWords> words,
                                 const RuleIndex& rules, const RegionOptions& options,
                                 const Deadline& deadline);

// Indices into `blocks`, for a page that reads from left to right.
std::vector<int> reading_order(std::span<const Box> blocks, std::span<const Box> gutters,
                               const Deadline& deadline);

}  // namespace recto
