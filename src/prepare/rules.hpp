// Finds ruled lines and underlines, and parts them from the letters that they touch.
#pragma once

#include <vector>

#include "prepare/components.hpp"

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

// `joined_script`: words may hold a long level stroke, as in Arabic and Devanagari.
Rules find_rules(const Components& ink, int text_size, bool joined_script);

}  // namespace recto
