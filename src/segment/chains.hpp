// Joins fragments into lines across the spaces between words, but not across gutters or rules.
#pragma once

#include <optional>
#include <vector>

#include "segment/gutters.hpp"

namespace recto {

struct FragmentChains {
  std::vector<std::vector<int>> all;      // For each line, its fragments.
  std::optional<GutterDetector> gutters;  // If there are columns.
  std::vector<Box> gutter_gaps;           // The gaps between words that lie in one.
};

// Without `columns`, no gap ends a line.
FragmentChains chain_fragments(const std::vector<WordFragment>& fragments,
                               const BoxIndex& vertical_rules, int text_size, bool columns,
                               const Deadline& deadline);

}  // namespace recto
