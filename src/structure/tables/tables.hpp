// Finds the tables of a page, with their rows, columns and cells. docs/tables.md has the method.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "segment/box_index.hpp"

namespace recto {

struct RuleIndex {
  BoxIndex horizontal;
  BoxIndex vertical;
};

namespace tables {

struct InputWord {
  int left = 0;
  int right = 0;
  std::string_view text;
};

// In a frame where it is level and reads from left to right.
struct InputLine {
  int baseline = 0;
  int ascent = 0;
  int shade = 0;                 // The brightness of its ground, up to 255.
  std::vector<InputWord> words;  // Never empty.
};

struct Slot {
  int row = 0;
  int column = 0;
  int row_span = 1;
  int column_span = 1;
};

struct PlacedLine {
  int line = 0;            // Index among the input.
  std::vector<int> cells;  // For each of its words, an index into FoundTable::cells.
};

struct FoundTable {
  int rows = 0;
  int columns = 0;
  int header_rows = 0;
  std::vector<Slot> cells;                     // Those with text, row by row. No two overlap.
  std::vector<std::vector<PlacedLine>> bands;  // Lines on one baseline, from the top.
};

class Judge;
const Judge& fitted_judge();

// No line is in two tables.
std::vector<FoundTable> find_tables(std::span<const InputLine> input, const RuleIndex& rules,
                                    const Deadline& deadline, const Judge& judge = fitted_judge());

}  // namespace tables
}  // namespace recto
