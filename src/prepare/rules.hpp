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

// A field of a form that has a box for each letter.
struct Comb {
  Box box;
  int pitch = 0;
};

struct Rules {
  Runs mask;
  std::vector<Rule> lines;  // Without those inside combs.
  std::vector<Comb> combs;

  // Of the comb that a line is in; 0 if there is none.
  [[nodiscard]] int comb_pitch(const Box& line) const {
    const auto comb =
        std::ranges::find_if(combs, [&](const Comb& c) { return c.box.contains(line); });
    return comb == combs.end() ? 0 : comb->pitch;
  }
};

Rules find_rules(const StageContext& context, const Components& ink, int text_size,
                 bool joined_script, bool square_script);

}  // namespace recto
