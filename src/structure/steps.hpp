// The steps of find_regions(): from lines to stacks, rows and columns, then to paragraphs.
#pragma once

#include <span>
#include <vector>

#include "structure/regions.hpp"

namespace recto {

// A stack is lines that follow one another down a column with no fork or join.
struct LineStack {
  std::vector<int> lines;  // From the top.
  Box box;
  int height = 0;      // Of its typical line.
  bool prose = false;  // Running text, as against cells, labels or a heading.
};

// A rule ends a stack of text, but not one of the rows of a table.
std::vector<LineStack> find_stacks(std::span<const LineBox> lines,
                                   const BoxIndex& horizontal_rules);

// Every line is in one row.
std::vector<Row> find_rows(std::span<const LineBox> lines, std::span<const LineStack> stacks,
                           std::span<const Box> gutters, const BoxIndex& vertical_rules);

// From the top. All that is at one height is one row.
std::vector<Row> rows_of_one_column(std::span<const LineBox> lines, const BoxIndex& vertical_rules);

// The long upright rules that have prose on both sides, in the parts between those that cross them.
std::vector<Box> column_rules(const RuleIndex& rules, std::span<const LineStack> stacks);

struct PageColumns {
  std::vector<std::vector<Row>> blocks;  // The rows of each, from the top. None crosses a gutter.
  std::vector<Box> gutters;
};

// The `tables` have none of the lines, but stand in the columns as those do.
PageColumns find_columns(std::span<const LineBox> lines, std::span<const Box> tables,
                         const RuleIndex& rules, const Deadline& deadline);

// Finds where paragraphs start in a column of text.
Region as_paragraphs(std::span<const Row> rows);

// Takes regions in reading order. A boxed story or a caption that parts two halves of a paragraph
// is moved after the second.
void read_insets_after_columns(std::vector<Region>& regions);

}  // namespace recto
