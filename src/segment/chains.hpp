// Joins fragments into lines across the spaces between words, but not across gutters or rules.
#pragma once

#include <optional>
#include <vector>

#include "segment/gutters.hpp"

namespace recto {

struct Chains {
  std::vector<std::vector<int>> all;  // For each line, its fragments.
  std::optional<Gutters> gutters;     // If there are columns.
  std::vector<Box> breaks;            // The gaps that were found to be in a gutter.
};

// Without `columns`, no gap ends a line.
Chains chain_fragments(const std::vector<Fragment>& fragments, const Grid& vertical_rules,
                       int text_size, bool columns, const Deadline& deadline);

}  // namespace recto
