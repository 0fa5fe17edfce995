// Clear print is kept, however short it is and whatever its signs.
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// Draws the cells too far apart to be neighbours, and returns the lines of the page.
std::string read_table(const std::vector<std::vector<std::string>>& rows, bool scan = false,
                       const std::string& font = "DejaVu Sans") {
  Canvas canvas(300 * int(rows[0].size()), 40 + 90 * int(rows.size()));
  for (int row = 0; row < int(rows.size()); ++row) {
    for (int column = 0; column < int(rows[row].size()); ++column) {
      canvas.text(rows[row][column], {60 + 300 * column, 40 + 90 * row}, body(0, 32, font));
    }
  }
  std::string text;
  for (const Line& line : lines_of(read(scan ? scanned(canvas.raster()) : canvas.raster())))
    text += line_text(line) + '\n';
  return text;
}

}  // namespace

LOOP_TEST(short_cells_with_signs, 2) {
  ASSERT_TEXT(read_table({{"Region", "Growth", "Result"},
                          {"North", "5%", "(12)"},
                          {"South", "7%", "-4"},
                          {"West", "3%", "$8"}},
                         _i == 1),
              "Region Growth Result\nNorth 5% (12)\nSouth 7% -4\nWest 3% $8\n");
}

TEST(cells_that_are_one_sign) {
  ASSERT_TEXT(read_table({{"Name", "First", "Second"},
                          {"Anna", "+", "—"},
                          {"Boris", "-", "%"},
                          {"Carla", "?", "#"}}),
              "Name First Second\nAnna + —\nBoris - %\nCarla ? #\n");
}

LOOP_TEST(cells_that_are_a_small_sign_or_one_of_several_parts, 4) {
  ASSERT_TEXT(read_table({{"Name", "First", "Second"},
                          {"Anna", "=", "*"},
                          {"Boris", "**", "..."},
                          {"Carla", "—", "="}},
                         _i % 2 == 1, _i < 2 ? "DejaVu Sans" : "Liberation Serif"),
              "Name First Second\nAnna = *\nBoris ** ...\nCarla — =\n");
}

TEST(a_lone_letter_is_read_once_and_in_its_case) {
  ASSERT_TEXT(read_table({{"Name", "Grade", "Group"},
                          {"Anna", "C", "s"},
                          {"Boris", "S", "c"},
                          {"Carla", "W", "x"},
                          {"Dora", "V", "z"}}),
              "Name Grade Group\nAnna C s\nBoris S c\nCarla W x\nDora V z\n");
}

LOOP_TEST(a_page_number_between_dashes, 3) {
  const std::string number = std::array{"- 3 -", "- 17 -", "-8-"}.at(_i);
  Canvas canvas(1100, 600);
  canvas.text(prose(0, 4), {40, 40}, body(1000, 32, "DejaVu Sans"));
  canvas.text(number, {500, 510}, body(0, 32, "DejaVu Sans"));
  ASSERT_TEXT(line_text(lines_of(read(canvas)).back()), number);
}

LOOP_TEST(braces_on_lines_of_their_own, 2) {
  const std::string code = "while (count > 10)\n{\n    total += count;\n}";
  Canvas canvas(700, 500);
  canvas.text(code, {_i == 0 ? 80 : 10, 60}, body(0, 28, "DejaVu Sans Mono"));
  ASSERT_PAGE(read(canvas), code, 0);
}
