// Tables in the formats, the numbers in their cells, and tables that run over pages.
#include <array>

#include "base/text.hpp"
#include "output/pages.hpp"
#include "output/tables/markup.hpp"
#include "support/check.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

using Texts = std::vector<std::vector<std::string>>;  // Row by row; empty for an empty cell.

// Columns start every 100 pixels, or at `lefts`. It ends low enough on the page to go on.
Block table_block(const Texts& texts, int header_rows,
                  const std::vector<int>& lefts = {0, 100, 200, 300}) {
  std::vector<Line> lines;
  std::vector<Cell> cells;
  for (int row = 0; row < int(texts.size()); ++row) {
    for (int column = 0; column < int(texts[row].size()); ++column) {
      if (texts[row][column].empty()) continue;
      lines.push_back(
          line_at({lefts.at(column), 60 + 20 * row}, texts[row][column], int(cells.size())));
      cells.push_back({lines.back().box, row, column});
    }
  }
  Block block = text_block(std::move(lines));
  block.kind = BlockKind::table;
  block.rows = int(texts.size());
  block.columns = int(texts[0].size());
  block.header_rows = header_rows;
  block.cells = std::move(cells);
  return block;
}

Block heading(std::string_view text) {
  Block block = text_block({line_at({0, 0}, text)});
  block.paragraphs[0].role = Role::heading;
  block.paragraphs[0].level = 1;
  return block;
}

// One column, with "|" between its cells, to the same as CSV fields.
std::string as_fields(std::string_view column) {
  Texts texts;
  for (const std::string_view cell : split(column, "|")) texts.push_back({std::string(cell)});
  std::string fields = written("csv", {page_with({table_block(texts, 0)})});
  fields.pop_back();
  std::ranges::replace(fields, '\n', '|');
  return fields;
}

Page first_page() {
  return page_with(
      {heading("Transactions"),
       table_block({{"Date", "Out", "In", "Sum"}, {"1 May", "2.50", "1.00", "7.50"}}, 1)});
}

constexpr const char* first_csv = "\"Date\",\"Out\",\"In\",\"Sum\"\n\"1 May\",2.50,1.00,7.50\n";

}  // namespace

TEST(amounts_are_numbers_in_each_convention) {
  ASSERT_TEXT(as_fields("10 662,91 $|-52,69 $|7 $"), "10662.91|-52.69|7");
  ASSERT_TEXT(as_fields("1.234,5|1.234|12,00-"), "1234.5|1234|-12.00");
  ASSERT_TEXT(as_fields("£1,234.50|(£3.00)|1,234|−2|+3|.5"), "1234.50|-3.00|1234|-2|3|0.5");
  ASSERT_TEXT(as_fields("1'234.50|12,34,567.00|12.5%"), "1234.50|1234567.00|12.5%");
  ASSERT_TEXT(as_fields("48,210|912|(1,204)"), "48210|912|-1204");
}

TEST(what_is_doubtful_stays_text) {
  ASSERT_TEXT(as_fields("1,234|2,500"), R"("1,234"|"2,500")");
  ASSERT_TEXT(as_fields("004172|514172|12"), R"("004172"|"514172"|12)");
  ASSERT_TEXT(as_fields("01.03|12.03"), R"("01.03"|"12.03")");
  ASSERT_TEXT(as_fields("4111111111111111|50008063|+44 123 456"),
              R"("4111111111111111"|"50008063"|"'+44 123 456")");
  ASSERT_TEXT(as_fields("0.52|(0.11)|0.31|(0.09)"), R"x(0.52|"(0.11)"|0.31|"(0.09)")x");
  ASSERT_TEXT(as_fields("1.2.3|12 34|1990-|5e3|1/2|$"),
              R"("1.2.3"|"12 34"|"1990-"|"5e3"|"1/2"|"$")");
  ASSERT_TEXT(as_fields("$5.00|€5.00"), R"(5.00|"€5.00")");
}

TEST(no_text_becomes_a_formula_or_another_field_in_csv) {
  constexpr std::array parts{"=", "+", "-", "@",  "\"", ",", ";",  "1",  "0",
                             ".", "(", ")", "A1", "%",  "$", "＝", "\r", "\n"};
  Dice dice(1);
  for (int turn = 0; turn < 3000; ++turn) {
    std::string text;
    for (int length = dice.between(1, 5); length > 0; --length)
      text += parts.at(dice.between(0, int(parts.size()) - 1));
    const std::string csv = written("csv", {page_with({table_block({{text}}, 0)})});
    ck_assert_uint_eq(csv.find_first_of("\r\n"), csv.size() - 1);
    if (csv[0] != '"') {
      ck_assert_msg(
          csv.find_first_not_of("0123456789.%\n", csv[0] == '-' ? 1 : 0) == std::string::npos, "%s",
          csv.c_str());
      continue;
    }
    std::string field;
    for (size_t i = 1; i + 2 < csv.size(); ++i) {
      field += csv[i];
      if (csv[i] == '"') ck_assert(csv[++i] == '"');
    }
    ck_assert_msg(trimmed(field).find_first_of("=+-@") != 0 && !trimmed(field).starts_with("＝"),
                  "%s", csv.c_str());
    std::ranges::replace_if(
        text, [](char c) { return c == '\r' || c == '\n'; }, ' ');
    ASSERT_TEXT(field.substr(field[0] == '\'' ? 1 : 0), text);
  }
}

TEST(markdown_uses_html_only_for_spans) {
  Block table = table_block({{"Fruit", "Price", ""}, {"", "<b>", "Pot"}, {"Pear", "1", "2"}}, 2);
  ASSERT_TEXT(written("md", {page_with({table})}),
              "| Fruit | Price | |\n| --- | --- | --- |\n| | \\<b\\> | Pot |\n| Pear | 1 | 2 |\n");
  table.cells[0].row_span = table.cells[1].column_span = 2;
  ASSERT_TEXT(
      written("md", {page_with({table})}),
      "<table>\n<thead>\n<tr><th rowspan=\"2\">Fruit</th><th colspan=\"2\">Price</th></tr>\n"
      "<tr><th>&lt;b&gt;</th><th>Pot</th></tr>\n</thead>\n<tbody>\n"
      "<tr><td>Pear</td><td>1</td><td>2</td></tr>\n</tbody>\n</table>\n");
}

TEST(a_table_goes_on_under_its_repeated_header) {
  const Page next =
      page_with({heading("Transactions (2)"),
                 table_block({{"Date", "Out", "ln", "Sum"}, {"2 May", "", "1.00", "8.50"}}, 1)});
  ASSERT_TEXT(written("csv", {first_page(), next}),
              std::string(first_csv) + "\"2 May\",,1.00,8.50\n");
  ASSERT_CONTAINS(written("md", {first_page(), next}), "| 7.50 |\n| 2 May | | 1.00 | 8.50 |\n");
  ASSERT_CONTAINS(written("html", {first_page(), next}), "<td>7.50</td></tr>\n<tr><td>2 May</td>");
  ASSERT_CONTAINS(written("json", {first_page(), next}), R"("header_rows":1,"continued":true)");
}

TEST(a_table_goes_on_without_its_header_and_an_empty_column) {
  const Page next = page_with({table_block({{"2 May", "0.50", "7.00"}}, 0, {0, 100, 300})});
  std::string csv(first_csv);
  csv += "\"2 May\",0.50,,7.00\n";
  ASSERT_TEXT(written("csv", {first_page(), next}), csv);
  ASSERT_CONTAINS(written("json", {first_page(), next}), R"("column_map":[0,1,3])");
}

TEST(another_heading_or_header_starts_another_table) {
  const Block same = first_page().blocks[1];
  const Block other = table_block({{"Name", "Age", "Town", "Job"}, {"Ann", "3", "Ely", "None"}}, 1);
  for (const Page& next : {page_with({heading("Savings"), same}), page_with({other})})
    ASSERT_CONTAINS(written("csv", {first_page(), next}), std::string(first_csv) + '\n');
  ASSERT_CONTAINS(written("csv", {first_page(), page_with({}), page_with({same})}),
                  std::string(first_csv) + '\n');
}
