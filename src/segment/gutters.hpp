// Tells a gutter from a wide space: it runs on past many lines, whose edges line up along it.
#pragma once

#include <vector>

#include "segment/fragments.hpp"

namespace recto {

class Gutters {
 public:
  // `space` is the usual width of a space, in hundredths of the size of the text around it.
  Gutters(const std::vector<Fragment>& fragments, const Grid& vertical_rules, int text_size,
          int space);

  // Whether a gutter or a rule runs through this gap between two words of that `size`.
  [[nodiscard]] bool run_through(const Box& gap, int size) const;

 private:
  struct Support;
  void follow(const Box& gap, int size, int direction, Support& support) const;

  Grid words_;
  const Grid& rules_;
  int space_;
};

}  // namespace recto
