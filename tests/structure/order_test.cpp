// The order of blocks, from their boxes alone.
#include "structure/regions.hpp"

#include <numeric>

#include "support/check.hpp"

using namespace recto;

TEST(blocks_are_ordered_down_each_column_between_headings) {
  const std::vector<Box> in_order{
      {0, 0, 800, 40},                              // A heading.
      {0, 60, 380, 200},    {0, 220, 380, 400},     // The left column.
      {420, 60, 800, 200},  {420, 220, 800, 400},   // The right one.
      {100, 420, 700, 460},                         // Another heading.
      {0, 490, 380, 700},   {420, 480, 800, 700}};  // The right column starts higher.
  const std::vector<Box> gaps{{400, 60, 401, 400}, {400, 480, 401, 700}};
  const std::vector<Box> reversed(in_order.rbegin(), in_order.rend());
  ck_assert(reading_order(reversed, gaps, {}) == (std::vector{7, 6, 5, 4, 3, 2, 1, 0}));
}

TEST(thousands_of_blocks_are_still_read_down_each_column) {
  std::vector<Box> blocks;
  std::vector<Box> gutters;
  for (int column = 0; column < 20; ++column) {
    if (column > 0) gutters.push_back({column * 400 - 20, 0, column * 400 - 19, 100 * 50});
    for (int row = 0; row < 100; ++row)
      blocks.push_back({column * 400, row * 50, column * 400 + 360, row * 50 + 40});
  }
  std::vector<int> expected(blocks.size());
  std::iota(expected.begin(), expected.end(), 0);
  ck_assert(reading_order(blocks, gutters, {}) == expected);
}
