// Tables whose rules make a grid. They are found before the columns of the page are.
#pragma once

#include <span>
#include <vector>

#include "structure/regions.hpp"

namespace recto {

// Adds the pieces that lie in none of them to `rest`.
std::vector<Region> take_ruled_tables(std::span<const Piece> pieces, const RuleGrids& rules,
                                      std::vector<int>& rest);

}  // namespace recto
