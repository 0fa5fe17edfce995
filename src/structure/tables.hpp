// Finds tables: by their grid of rules, or by rows with wide gaps in them.
#pragma once

#include <span>
#include <vector>

#include "structure/regions.hpp"

namespace recto {

// Removes their lines from `lines`.
std::vector<Region> take_ruled_tables(std::vector<LineBox>& lines, const RuleIndex& rules);

// How many of the first rows of a column may be a table; 0 if none starts there.
size_t table_length(std::span<const Row> rows);

}  // namespace recto
