// The rows and columns of a table, ruled or only aligned.
#pragma once

#include <span>
#include <vector>

#include "layout/regions.hpp"

namespace recto {

// Gives each entry its slot. Returns false if the lines have no columns in common.
bool place_in_table(std::span<const Piece> pieces, const RuleGrids& rules, std::vector<Row>& lines);

}  // namespace recto
