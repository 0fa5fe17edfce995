// The white channels between columns of prose. Nothing is read across one.
#pragma once

#include <span>
#include <vector>

#include "structure/stacks.hpp"

namespace recto {

enum class Sides : uint8_t { both_prose, either_prose };

// Each is a pixel wide, and as tall as the columns beside it.
std::vector<Box> find_column_gaps(std::span<const Piece> pieces, std::span<const Stack> stacks,
                                  const Grid& level_rules, Sides sides);

}  // namespace recto
