// The order of blocks, from their boxes alone.
#include "structure/regions.hpp"

#include <numeric>

#include "support/check.hpp"

using namespace recto;

namespace {

// Justified blocks of lines, which are named A, B and so on.
class Layout {
 public:
  void block(int left, int right, int top, int rows, int pitch, int last_right = 0) {
    for (int row = 0; row < rows; ++row) {
      const int end = row == rows - 1 && last_right != 0 ? last_right : right;
      const Box box{left, top + row * pitch, end, top + row * pitch + pitch * 3 / 4};
      lines_.push_back({int(lines_.size()), box, pitch / 2});
      names_ += next_name_;
    }
    ++next_name_;
  }

  void rule(const Box& box) {
    (box.width() > box.height() ? horizontal_ : vertical_).push_back(box);
  }

  [[nodiscard]] std::string order(bool right_to_left) const {
    std::vector<LineBox> lines = lines_;
    for (LineBox& line : lines) {
      if (right_to_left)
        line.box = {2000 - line.box.right, line.box.top, 2000 - line.box.left, line.box.bottom};
    }
    const RuleIndex rules{BoxIndex(horizontal_, 64), BoxIndex(vertical_, 64)};
    std::string names;
    for (const Region& region :
         find_regions(lines, std::vector<LineWords>(lines.size()), rules,
                      {.tables = false, .right_to_left = right_to_left}, {})) {
      names += names_[region.paragraphs[0][0].lines[0].id];
    }
    return names;
  }

 private:
  std::vector<LineBox> lines_;
  std::vector<Box> horizontal_;
  std::vector<Box> vertical_;
  std::string names_;
  char next_name_ = 'A';
};

// Three columns, of which the second ends at `end`, and a block under that.
Layout magazine_page(int end, int inset_left) {
  Layout page;
  page.block(100, 400, 100, 20, 25);
  page.block(430, 730, 100, 20, 25, end);
  page.block(inset_left, 680, 720, 8, 21);
  page.block(760, 1060, 100, 32, 25);
  return page;
}

}  // namespace

LOOP_TEST(a_paragraph_that_runs_on_is_read_before_an_inset, 2) {
  ASSERT_TEXT(magazine_page(730, 280).order(_i == 1), "ABDC");
}

LOOP_TEST(a_footnote_or_what_follows_a_whole_paragraph_keeps_its_place, 2) {
  ASSERT_TEXT(magazine_page(730, 430).order(_i == 1), "ABCD");
  ASSERT_TEXT(magazine_page(560, 280).order(_i == 1), "ABCD");
}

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

TEST(a_foreshortened_column_still_runs_on_past_an_inset) {
  Layout page;
  page.block(100, 400, 100, 20, 25);
  page.block(430, 730, 100, 20, 25);
  page.block(280, 680, 720, 8, 21);
  page.block(760, 1060, 100, 27, 30);
  ASSERT_TEXT(page.order(false), "ABDC");
}

TEST(specks_that_close_a_cycle_do_not_put_a_column_after_what_is_under_it) {
  const std::vector<Box> blocks{
      {220, 0, 400, 300}, {0, 320, 400, 400}, {0, 420, 10, 430}, {0, 450, 10, 460}};
  const std::vector<Box> gutters{{210, 0, 211, 500}};
  ck_assert(reading_order(blocks, gutters, {}) == (std::vector{0, 1, 2, 3}));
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

TEST(a_rule_between_columns_orders_them_as_far_as_one_that_crosses_it) {
  Layout page;
  page.block(100, 500, 100, 5, 25);
  page.block(100, 500, 700, 5, 25);
  page.block(560, 960, 380, 5, 25);
  page.rule({530, 90, 531, 1300});
  page.rule({90, 900, 970, 901});
  page.block(100, 500, 950, 10, 25);
  page.block(560, 960, 950, 10, 25);
  ASSERT_TEXT(page.order(false), "ABCDE");
}

TEST(two_addresses_side_by_side_are_read_one_after_the_other) {
  Layout page;
  page.block(100, 240, 100, 4, 25);
  page.block(600, 740, 100, 4, 25);
  ASSERT_TEXT(page.order(false), "AB");
}

TEST(terms_stay_with_their_definitions) {
  std::vector<LineBox> lines;
  int y = 100;
  const auto add = [&](int left, int right) {
    lines.push_back({int(lines.size()), {left, y, right, y + 20}, 15});
  };
  const auto add_entry = [&](int term, int rows) {
    add(100, 100 + term);
    if (term > 120) y += 25;  // It has a line to itself.
    for (int row = 0; row < rows; ++row, y += 25) add(240, row + 1 < rows ? 1000 : 600);
    y += 12;
  };
  for (const auto& [term, rows] : {Point{20, 4}, {100, 4}, {30, 1}, {150, 1}, {110, 3}, {160, 3}})
    add_entry(term, rows);
  std::vector<int> order;
  const RuleIndex rules{BoxIndex({}, 64), BoxIndex({}, 64)};
  for (const Region& region :
       find_regions(lines, std::vector<LineWords>(lines.size()), rules, {.tables = false}, {})) {
    for (const std::vector<Row>& paragraph : region.paragraphs) {
      for (const Row& row : paragraph) {
        for (const LineBox& line : row.lines) order.push_back(line.id);
      }
    }
  }
  ck_assert(order.size() == lines.size() && std::ranges::is_sorted(order));
}

TEST(tall_blocks_that_touch_at_their_edges_are_two_columns) {
  const std::vector<Box> blocks{{100, 100, 400, 600}, {430, 100, 730, 620}, {100, 600, 470, 1200}};
  ck_assert(reading_order(blocks, {}, {}) == (std::vector{0, 2, 1}));
}
