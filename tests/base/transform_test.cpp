#include "base/transform.hpp"

#include "support/check.hpp"

using namespace recto;

TEST(quarter_turns_keep_the_frame_at_the_origin) {
  ck_assert(quarter_turns(1, {100, 40})(Point{0, 0}) == (Point{40, 0}));
  ck_assert(quarter_turns(2, {100, 40})(Point{10, 5}) == (Point{90, 35}));
  ck_assert(quarter_turns(3, {100, 40})(Box{0, 0, 100, 40}) == (Box{0, 0, 40, 100}));
}

TEST(rotation_is_clockwise_and_exact_to_a_pixel) {
  ck_assert(rotation(30'000)(Point{100'000, 0}) == (Point{86'603, 50'000}));
  ck_assert(rotation(-120'000)(Point{1000, 0}) == (Point{-500, -866}));
  ck_assert(rotation(0) == Transform{});
}

TEST(an_inverse_undoes_a_chain) {
  const Transform chain = rotation(7300).then(translation(40, -9)).then(scaling({1, 1}, {1, 2}));
  ck_assert(chain.then(chain.inverse())(Point{30'000, 45'000}) == (Point{30'000, 45'000}));
}
