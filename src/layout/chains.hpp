// Joins fragments into lines across the spaces between words, but not across gutters or rules.
#pragma once

#include <vector>

#include "layout/fragments.hpp"

namespace recto {

// For each line, its fragments from left to right. Without `columns`, no gap ends a line.
std::vector<std::vector<int>> chain_fragments(const std::vector<Fragment>& fragments,
                                              const Grid& vertical_rules, int text_size,
                                              bool columns, const Watch& watch);

}  // namespace recto
