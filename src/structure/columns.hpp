// Divides lines into columns. The gaps between stacks of prose are grown into gutters, and nothing
// is read across one.
#pragma once

#include <span>
#include <vector>

#include "structure/regions.hpp"

namespace recto {

struct PageColumns {
  std::vector<std::vector<Row>> blocks;  // The rows of each, from the top. None crosses a gutter.
  std::vector<Box> gutters;
};

PageColumns find_columns(std::span<const LineBox> lines, const RuleIndex& rules,
                         const Deadline& deadline);

}  // namespace recto
