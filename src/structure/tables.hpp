// The rows and columns of a table, ruled or only aligned.
#pragma once

#include <span>
#include <vector>

#include "structure/regions.hpp"

namespace recto {

// Whether a line at `pitch` under another is too close to it to start a row.
inline bool is_run_on(int pitch, int row_pitch) { return pitch * 6 < row_pitch * 5; }

// Gives each entry its slot. Returns false if the lines have no columns in common.
bool place_in_table(std::span<const Piece> pieces, const RuleGrids& rules, std::vector<Row>& lines);

}  // namespace recto
