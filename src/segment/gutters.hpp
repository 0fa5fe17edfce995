// Gutters: the strips of white between columns. One is found by following a gap up and down the
// page. That tells a gutter from a wide space while lines are being formed, and gives its extent
// when they are put in order.
#pragma once

#include <vector>

#include "segment/fragments.hpp"

namespace recto {

// Tests the gaps between words. A gutter runs on past many lines, whose edges line up along it.
class GutterDetector {
 public:
  // `space` is the usual width of a space, in hundredths of the size of the text around it.
  GutterDetector(const std::vector<WordFragment>& fragments, const BoxIndex& vertical_rules,
                 int text_size, int space);

  // Whether a gutter or a rule runs through this gap between two words of that `size`.
  [[nodiscard]] bool runs_through(const Box& gap, int size) const;

 private:
  BoxIndex words_;  // The middle row of each.
  const BoxIndex& rules_;
  int space_;
};

// A gap between lines that are known to be in two columns.
struct GutterSeed {
  Box gap;
  Box columns;  // Around the lines on both sides.
  int line_height = 0;
};

// The middle of the whole gutter: a pixel wide, and as tall as the text beside it.
Box grow_gutter(const GutterSeed& seed, const BoxIndex& lines, const BoxIndex& horizontal_rules);

}  // namespace recto
