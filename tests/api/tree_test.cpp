#include "api/tree.hpp"

using Result = recto::Page;  // Named while that is still the only Page.

#include "api/public.hpp"

namespace {

recto::Word word(const std::string& text, int confidence, int cell = -1) {
  recto::Word made;
  made.text = text;
  made.confidence = confidence;
  made.cell = cell;
  for (const char c : text) made.characters.push_back({{c}, {}, confidence});
  return made;
}

recto::Line line(std::vector<recto::Word> words) {
  recto::Line made;
  made.words = std::move(words);
  made.words[0].space_before = false;
  made.baseline_end = {90, 18};
  made.x_height = 9;
  return made;
}

// A heading, a rule, and a table whose first cell has two lines.
Result page() {
  Result made;
  made.size = {200, 100};
  made.languages = {"eng"};
  made.blocks.resize(3);
  recto::Paragraph& heading = made.blocks[0].paragraphs.emplace_back();
  heading.direction = recto::Direction::right_to_left;
  heading.role = recto::Role::heading;
  heading.level = 2;
  heading.lines = {line({word("Fares", 90'000)})};
  heading.lines[0].words[0].style.italic = true;
  made.blocks[1].kind = recto::BlockKind::rule;
  recto::Block& table = made.blocks[2];
  table.kind = recto::BlockKind::table;
  table.rows = 1;
  table.columns = 3;
  table.header_rows = 1;
  table.cells = {{{}, 0, 0, 1, 1}, {{50, 60, 70, 80}, 0, 1, 1, 2}};
  table.paragraphs.emplace_back().lines = {line({word("day", 80'000, 0), word("12", 70'000, 1)}),
                                           line({word("return", 60'000, 0)})};
  return made;
}

std::string texts(const cxx::Nodes& nodes) {
  std::string all;
  for (const cxx::Node node : nodes) all += std::string(node.text()) + '|';
  return all;
}

}  // namespace

TEST(a_node_lists_each_level_inside_it) {
  const Result result = page();
  const recto::api::Tree tree(result);
  const cxx::Node root(&tree.root());
  ASSERT_TEXT(root.text(), "Fares\n\nday 12\nreturn\n");
  ASSERT_TEXT(texts(root.blocks()), "Fares\n||day 12\nreturn\n|");
  ASSERT_TEXT(texts(root.lines()), "Fares|day 12|return|");
  ASSERT_TEXT(texts(root.words()), "Fares|day|12|return|");
  ASSERT_TEXT(texts(root.lines()[1].characters()), "d|a|y|1|2|");
  ck_assert(root.blocks()[1].words().empty() && root.words()[0].lines().empty());
  ck_assert_ptr_null(recto_node_at(root.get(), RECTO_LEVEL_WORD, 4));
  ck_assert_double_eq(root.confidence(), 75);
  ck_assert_int_eq(root.box().right, 200);
}

TEST(a_word_has_the_role_of_its_paragraph_and_none_in_a_table) {
  const Result result = page();
  const recto::api::Tree tree(result);
  const cxx::Nodes words = cxx::Node(&tree.root()).words();
  ck_assert(words[0].role() == RECTO_ROLE_HEADING && words[1].role() == RECTO_ROLE_NONE);
  ck_assert(words[0].depth() == 2 && words[0].marker().empty() && !words[0].is_continued());
  ck_assert(words[0].style() == RECTO_STYLE_ITALIC && words[1].style() == 0);
  ASSERT_TEXT(words[0].flowed_text(), "Fares");
  ck_assert_ptr_null(recto_node_flowed_text(words[1].get()));
}

TEST(a_node_answers_for_what_it_lies_in) {
  const Result result = page();
  const recto::api::Tree tree(result);
  const cxx::Node root(&tree.root());
  const cxx::Node digit = root.words()[2].characters()[1];
  ck_assert(digit.ancestor(RECTO_LEVEL_LINE) == root.lines()[1]);
  ck_assert(digit.ancestor(RECTO_LEVEL_CELL) == root.cells()[1]);
  ck_assert(!root.words()[0].ancestor(RECTO_LEVEL_CELL) && !root.ancestor(RECTO_LEVEL_PAGE));
  ck_assert_int_eq(digit.block_kind(), RECTO_BLOCK_TABLE);
  ck_assert_int_eq(root.blocks()[1].block_kind(), RECTO_BLOCK_RULE);
  ck_assert_int_eq(root.lines()[0].direction(), RECTO_RIGHT_TO_LEFT);
  ck_assert(digit.baseline()[1].x == 90 && digit.x_height() == 9 && root.x_height() == 0);
  ck_assert(root.words()[2].space_before() && !root.words()[1].space_before());
  ASSERT_TEXT(digit.language(), "eng");
}

TEST(a_cell_gathers_its_words_from_several_lines) {
  const Result result = page();
  const recto::api::Tree tree(result);
  const cxx::Node table = cxx::Node(&tree.root()).blocks()[2];
  ck_assert_int_eq(table.header_rows(), 1);
  ASSERT_TEXT(texts(table.cells()), "day return|12|");
  ASSERT_TEXT(texts(table.cells()[0].words()), "day|return|");
  ASSERT_TEXT(texts(table.cells()[1].characters()), "1|2|");
  const cxx::Box grid = table.cells()[1].grid();
  ck_assert(grid.left == 1 && grid.right == 3 && grid.top == 0 && grid.bottom == 1);
  ck_assert_int_eq(table.grid().right, 3);
  ck_assert_int_eq(table.cells()[1].quad()[2].y, 80);
}
