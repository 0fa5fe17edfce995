// Rows: lines that stand side by side and are read across, as a label and its value are.
#pragma once

#include <span>
#include <vector>

#include "structure/stacks.hpp"

namespace recto {

// For each row, its pieces from left to right. Every piece is in one.
std::vector<std::vector<int>> find_rows(std::span<const Piece> pieces,
                                        std::span<const Stack> stacks,
                                        std::span<const Box> column_gaps,
                                        const Grid& upright_rules);

}  // namespace recto
