// The steps of find_regions(): from lines to stacks, rows and columns, then to tables and
// paragraphs.
#pragma once

#include <optional>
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

struct PageColumns {
  std::vector<std::vector<Row>> blocks;  // The rows of each, from the top. None crosses a gutter.
  std::vector<Box> gutters;
};

PageColumns find_columns(std::span<const LineBox> lines, const RuleIndex& rules,
                         const Deadline& deadline);

// Removes their lines from `lines`.
std::vector<Region> take_ruled_tables(std::vector<LineBox>& lines, const RuleIndex& rules);

// How many of the first rows of a column may be a table; 0 if none starts there.
size_t table_length(std::span<const Row> rows);

// Gives each line its slot. Nothing if the rows have no columns in common.
std::optional<Region> as_table(std::span<const Row> rows, const RuleIndex& rules);

// Finds where paragraphs start in a column of text.
Region as_paragraphs(std::span<const Row> rows);

// Takes regions in reading order. A boxed story or a caption that parts two halves of a paragraph
// is moved after the second.
void read_insets_after_columns(std::vector<Region>& regions);

}  // namespace recto
