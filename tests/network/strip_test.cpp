#include "network/strip.hpp"

#include <algorithm>

#include "kernels/kernels.hpp"
#include "support/check.hpp"

using namespace recto;

namespace {

// A line of 300 x 40 pixels with ground of 200, and bars of 40 that are ten pixels wide.
NormalisedLine with_bars(std::initializer_list<int> lefts, int weight_percent = 0) {
  Plane pixels(300, 40, 200);
  for (int y = 0; y < pixels.height(); ++y) {
    for (const int left : lefts) std::fill_n(pixels.row(y) + left, 10, 40);
  }
  return normalise_line(kernels_for(best_isa()).image, std::move(pixels), weight_percent);
}

}  // namespace

TEST(the_ground_lies_just_past_white) {
  const Strip strip = with_bars({50, 70, 200}).strip;
  ck_assert_int_eq(strip.black, 40);
  ck_assert_int_eq(strip.white, 190);
  ck_assert_int_eq(with_bars({50, 70, 200}, 25).strip.black, 80);
  ck_assert_int_eq(with_bars({50, 70, 200}, -24).strip.white, 152);
}

TEST(wide_gaps_and_margins_are_narrowed) {
  const NormalisedLine line = with_bars({50, 70, 200});
  ck_assert((line.full_size == Point{300, 40}));
  std::string columns;
  for (int x = 0; x < line.strip.pixels.width(); ++x) {
    columns += line.strip.pixels.row(0)[x] == 40 ? '#' : '.';
  }
  ASSERT_TEXT(columns, "...##########..........##########......................##########...");
  ck_assert(std::ranges::equal(line.blanks, std::array{47, 0, 98, 87}, {}, &Blank::removed));
}

TEST(a_line_without_ink_is_one_margin) { ck_assert_int_eq(with_bars({}).strip.pixels.width(), 3); }

TEST(letters_that_are_spaced_far_apart_are_moved_together_but_their_words_are_not) {
  const auto gaps_of = [](std::initializer_list<int> lefts) {
    const std::vector<Blank> blanks = with_bars(lefts).blanks;
    std::string gaps;
    for (size_t i = 1; i + 1 < blanks.size(); ++i)
      gaps += std::to_string(blanks[i].right - blanks[i].left) + ' ';
    return gaps;
  };
  ASSERT_TEXT(gaps_of({10, 45, 80, 115, 190, 225, 260}), "8 8 8 22 8 8 ");
  // Evenly spaced, they may be a row of digits.
  ASSERT_TEXT(gaps_of({10, 45, 80, 115, 150, 185, 220}), "22 22 22 22 22 22 ");
}
