// Stacks: lines that follow one another down a column with no fork or join.
#pragma once

#include <span>
#include <vector>

#include "structure/regions.hpp"

namespace recto {

struct LineStack {
  std::vector<int> lines;  // From the top.
  Box box;
  int height = 0;      // Of its typical line.
  bool prose = false;  // Running text, as against cells, labels or a heading.
};

// A rule ends a stack of text, but not one of the rows of a table.
std::vector<LineStack> find_stacks(std::span<const LineBox> lines,
                                   const BoxIndex& horizontal_rules);

BoxIndex index_of(std::span<const LineBox> lines);

}  // namespace recto
