// Finds gutters, the strips of white between columns, by following a gap up and down the page.
// Gaps between words are tested while lines are formed, and gaps between lines when they are
// ordered.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "segment/fragments.hpp"

namespace recto {

// A gutter runs on past many lines, whose edges line up along it.
class GutterDetector {
 public:
  // Tests each of the `gaps` between the `fragments`.
  GutterDetector(const std::vector<WordFragment>& fragments, const std::vector<WordGap>& gaps,
                 const BoxIndex& vertical_rules, int text_size, const Deadline& deadline);

  [[nodiscard]] bool holds_gap(int index) const { return !gaps_[index].empty(); }

  // Whether a gutter or a rule passes through or close by any other gap, in text of that `size`.
  [[nodiscard]] bool separates(const Box& gap, int size) const {
    return gaps_.any_in(gap.grown(size / 4, 3 * size)) || runs_through(gap, size);
  }

  // Where a gutter passes between the `glyphs` of a line, if blots in it are disregarded.
  [[nodiscard]] std::optional<int> crossing(std::span<const Box> glyphs, int size) const;

 private:
  [[nodiscard]] bool runs_through(const Box& gap, int size) const;

  BoxIndex words_;  // The middle row of each.
  const BoxIndex& rules_;
  int space_ = 0;         // Its usual width, in hundredths of the size of the text around it.
  BoxIndex gaps_{{}, 1};  // Empty unless they are in a gutter.
};

// The gutters on the right of a `stack` of `lines`, each a pixel wide and as tall as the text
// beside it. One starts where two or more of them face lines for which is_column(line) holds,
// across one straight gap.
std::vector<Box> gutters_right_of(std::span<const int> stack, int line_height,
                                  const BoxIndex& lines, const BoxIndex& horizontal_rules,
                                  const std::function<bool(int)>& is_column);

}  // namespace recto
