// The parts of segmentation that work on boxes alone.
#include <cstdlib>

#include "segment/baseline.hpp"
#include "segment/box_index.hpp"
#include "support/check.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// Fits a baseline to 60 letters that stand on `curve`, some with descenders and some raised like
// quotation marks. Returns how far it strays.
int stray_from(const std::function<int(int)>& curve) {
  std::vector<Box> letters;
  for (int i = 0; i < 60; ++i) {
    const int foot = curve(i * 20 + 8);
    const int drop = i % 5 == 2 ? 8 : (i % 17 == 9 ? -18 : 0);
    letters.push_back({i * 20, foot - (i % 3 == 0 ? 28 : 20), i * 20 + 16, foot + drop});
  }
  const Baseline baseline = fit_baseline(letters, 20, 0);
  int most = 0;
  for (int x = 8; x < 1190; ++x) most = std::max(most, std::abs(baseline.at(x) - curve(x)));
  return most;
}

}  // namespace

TEST(baseline_ignores_descenders_and_raised_marks) {
  ck_assert_int_eq(stray_from([](int) { return 100; }), 0);
}

TEST(baseline_follows_a_slope_and_a_bend) {
  ck_assert_int_le(stray_from([](int x) { return 100 + x / 30; }), 2);
  ck_assert_int_le(stray_from([](int x) { return 100 + (x - 600) * (x - 600) / 9000; }), 3);
}

TEST(short_line_takes_the_slope_of_the_page) {
  const std::array<Box, 2> letters{{{0, 80, 16, 100}, {20, 81, 36, 101}}};
  const Baseline baseline = fit_baseline(letters, 20, 65536 / 20);
  ck_assert_int_le(std::abs(baseline.at(1008) - 150), 2);
}

LOOP_TEST(index_finds_each_box_that_meets_a_zone_once, 3) {
  Dice dice(_i);
  const auto random_box = [&] {
    const Point at{dice.between(-200, 600), dice.between(-200, 600)};
    return Box{at.x, at.y, at.x + dice.between(1, 150), at.y + dice.between(1, 40)};
  };
  std::vector<Box> boxes(200);
  std::ranges::generate(boxes, random_box);
  const BoxIndex near(boxes, std::array{1, 30, 2000}.at(_i));
  for (int turn = 0; turn < 50; ++turn) {
    const Box zone = random_box();
    std::vector<int> visits(boxes.size());
    near.for_each_in(zone, [&](int index) { ++visits[index]; });
    for (size_t i = 0; i < boxes.size(); ++i)
      ck_assert_int_eq(visits[i], intersects(boxes[i], zone));
  }
}

TEST(empty_index_finds_nothing) { ck_assert(!BoxIndex({}, 10).any_in({-50, -50, 50, 50})); }

TEST(baseline_does_not_follow_the_descenders_of_spaced_letters) {
  std::vector<Box> letters;
  for (int i = 0; i < 13; ++i)
    letters.push_back({55 * i, 80, 55 * i + 18, i == 9 || i == 10 ? 109 : 100});
  const Baseline baseline = fit_baseline(letters, 22, 0);
  for (const Box& letter : letters)
    ck_assert_int_le(std::abs(baseline.at(letter.centre().x) - 100), 1);
}
