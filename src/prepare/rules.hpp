// Finds ruled lines and underlines, and separates them from the letters that they touch.
#pragma once

#include <vector>

#include "prepare/components.hpp"
#include "prepare/stage_context.hpp"

namespace recto {

struct Rule {
  Box box;
  Point from;  // Along its middle, from the left or top end.
  Point to;
  bool vertical = false;
};

struct Rules {
  Runs mask;
  std::vector<Rule> lines;
};

// `longest_stroke` is the longest horizontal one that a word may have, in text sizes.
Rules find_rules(const StageContext& context, const Components& ink, int text_size,
                 int longest_stroke);

}  // namespace recto
