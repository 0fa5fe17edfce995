// The rows and columns of a table, ruled or only aligned.
#pragma once

#include <optional>
#include <span>

#include "structure/regions.hpp"

namespace recto {

// Whether a line at `pitch` under another is too close to it to start a row.
inline bool continues_row(int pitch, int row_pitch) { return pitch * 6 < row_pitch * 5; }

// Gives each line its slot. Nothing if the rows have no columns in common.
std::optional<Region> as_table(std::span<const Row> rows, const RuleIndex& rules);

}  // namespace recto
