// Joins lines that stand side by side into rows, where they are to be read across.
#pragma once

#include <span>
#include <vector>

#include "structure/stacks.hpp"

namespace recto {

// Every line is in one.
std::vector<Row> find_rows(std::span<const LineBox> lines, std::span<const LineStack> stacks,
                           std::span<const Box> gutters, const BoxIndex& vertical_rules);

// From the top. All that is at one height is one row.
std::vector<Row> rows_of_one_column(std::span<const LineBox> lines, const BoxIndex& vertical_rules);

}  // namespace recto
