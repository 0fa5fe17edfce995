#include "network/strip.hpp"

#include <algorithm>
#include <vector>

#include "support/check.hpp"

using namespace recto;

namespace {

Strip with_middle_row(const std::vector<uint8_t>& levels) {
  Plane pixels(int(levels.size()), 6, 99);
  std::copy(levels.begin(), levels.end(), pixels.row(3));
  return with_measured_contrast(std::move(pixels));
}

}  // namespace

TEST(contrast_comes_from_the_quartiles_of_troughs_and_peaks) {
  const Strip strip = with_middle_row({255, 10, 200, 20, 210, 30, 220, 40, 230, 50, 240, 0});
  ck_assert_int_eq(strip.black, 20);
  ck_assert_int_eq(strip.white, 230);
}

TEST(a_flat_row_gives_the_full_range) {
  for (const Strip& strip : {with_middle_row({80, 80, 80, 80}), with_measured_contrast({})}) {
    ck_assert_int_eq(strip.black, 0);
    ck_assert_int_eq(strip.white, 255);
  }
}
