#include "output/pages.hpp"
#include "support/check.hpp"

using namespace recto;
using namespace recto::test;

namespace {

Page two_columns() {
  return page_with(
      {text_block({line_at({20, 0}, "tea      2.50"), line_at({20, 24}, "a scone  12.00")}),
       text_block({line_at({220, 2}, "on the right"), line_at({240, 80}, "below")})});
}

}  // namespace

TEST(spaced_text_keeps_gaps_in_reading_order) {
  Page page = page_with(
      {text_block({line_at({20, 0}, "tea         2.50"), line_at({20, 24}, "a scone    12.00")}),
       text_block({line_at({220, 2}, "on the right")})});
  ASSERT_TEXT(written("spaced", {page, page_with({})}),
              "tea         2.50\na scone    12.00\n\non the right\n\f");
}

TEST(spaced_text_leaves_room_for_an_empty_cell) {
  Block table = text_block({line_at({0, 0}, "tea \t2", 0), line_at({50, 24}, "3", 2)});
  table.kind = BlockKind::table;
  ASSERT_TEXT(written("spaced", {page_with({table})}), "tea  2\n     3\n");
}

TEST(layout_text_puts_columns_side_by_side) {
  ASSERT_TEXT(written("layout", {two_columns()}),
              "tea      2.50       on the right\n"
              "a scone 12.00\n"
              "\n"
              "                      below\n");
}

TEST(layout_text_is_of_the_upright_page) {
  Page page = two_columns();
  const std::string upright = written("layout", {page});
  const Transform turn = quarter_turns(1, page.size);
  for (Block& block : page.blocks) {
    for (Line& line : block.paragraphs[0].lines) {
      for (Word& word : line.words) word.quad = turn(word.quad);
    }
  }
  page.upright = turn.inverse();
  ASSERT_TEXT(written("layout", {page}), upright);
}
