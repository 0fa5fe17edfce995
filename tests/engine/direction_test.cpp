// Lines that run another way than their page, and lines that need no reading.
#include "engine/read_pages.hpp"
#include "support/pages.hpp"
#include "support/promises.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// Starts at `corner`, and runs up the page if `upwards`, or else down it.
void draw_sideways(Canvas& canvas, const std::string& text, Point corner, bool upwards,
                   int width = 0) {
  cairo_save(canvas.cairo());
  cairo_translate(canvas.cairo(), corner.x, corner.y);
  cairo_rotate(canvas.cairo(), upwards ? -1.5707963 : 1.5707963);
  canvas.text(text, {}, body(width, 26, "DejaVu Sans"));
  cairo_restore(canvas.cairo());
}

Page read_with(const Raster& raster, const std::vector<Line>& known) {
  const PageTask task{.raster = &raster, .deadline = {}, .known_lines = known};
  Page page = read_pages(engine_for(), {&task, 1}, {}).at(0).page;
  ASSERT_TEXT(broken_promise(page), "");
  return page;
}

}  // namespace

LOOP_TEST(a_sideways_paragraph_is_read_in_its_place, 2) {
  Canvas canvas(1000, 1300);
  canvas.text(prose(0, 8), {50, 30}, body(900));
  draw_sideways(canvas, prose(8, 5), _i == 0 ? Point{300, 930} : Point{700, 350}, _i == 0, 560);
  canvas.text(prose(13, 8), {50, 990}, body(900));
  const Page page = read(canvas);
  ASSERT_PAGE(page, prose(0, 21), 1);
  ck_assert_uint_eq(paragraphs_of(page).size(), 3);
}

LOOP_TEST(a_short_sideways_word_that_stands_alone, 6) {
  const std::string word = std::array{"Total", "USD", "120"}.at(_i / 2);
  Canvas canvas(1000, 500);
  canvas.text(prose(0, 4), {50, 30}, body(900, 26, "DejaVu Sans"));
  draw_sideways(canvas, word, {400, 350}, _i % 2 == 0);
  ASSERT_PAGE(read(canvas), prose(0, 4) + word, 0);
}

LOOP_TEST(sideways_heads_are_the_first_row_of_their_table, 4) {
  constexpr std::array days{"Monday", "Tuesday", "Wednesday", "Thursday"};
  Canvas canvas(900, 640);
  canvas.text(prose(0, 4), {50, 30}, body(800));
  for (int row = 0; row < 4; ++row) {
    const int top = 385 + 52 * row;
    canvas.text(std::array{"Name", "Anna", "Boris", "Carla"}.at(row), {100, top},
                body(0, 26, "DejaVu Sans"));
    for (int day = 0; day < 4 && row > 0; ++day)
      canvas.text(std::to_string(20 * row + day), {305 + 90 * day, top},
                  body(0, 26, "DejaVu Sans"));
  }
  for (int day = 0; day < 4; ++day) {
    const int length = Canvas(1, 1).text(days.at(day), {}, body(0, 26, "DejaVu Sans")).right;
    const bool upwards = _i % 2 == 0;
    draw_sideways(canvas, days.at(day),
                  upwards ? Point{305 + 90 * day, 415} : Point{337 + 90 * day, 415 - length},
                  upwards);
  }
  if (_i >= 2) {
    for (const int y : {240, 428, 478, 528, 578}) canvas.line({80, y}, {640, y}, 2);
    for (const int x : {80, 280, 370, 460, 550, 640}) canvas.line({x, 240}, {x, 578}, 2);
  }
  const Page page = read(canvas);
  ASSERT_PAGE(page,
              prose(0, 4) +
                  "Name Monday Tuesday Wednesday Thursday Anna 20 21 22 23 Boris 40 41 42 43 Carla "
                  "60 61 62 63",
              0);
  const Block table = blocks_of(page, BlockKind::table).at(0);
  for (int day = 0; day < 4; ++day) {
    const Cell cell = table.cells.at(word_of(page, days.at(day)).cell);
    ck_assert_int_eq(cell.row, 0);
    ck_assert_int_eq(cell.column, day + 1);
  }
}

TEST(any_number_of_sideways_labels_is_read) {
  constexpr std::array names{"harbour", "market", "doctor", "garden", "island"};
  Canvas canvas(2900, 700);
  std::string truth = prose(0, 24);
  canvas.text(truth, {50, 30}, body(2800));
  for (int i = 0; i < 40; ++i) {
    const std::string label = names.at(i % 5) + (" " + std::to_string(200 + i));
    draw_sideways(canvas, label, {50 + 70 * i, 660}, true);
    truth += label + " ";
  }
  ASSERT_PAGE(read(canvas), truth, 1);
}

// The known lines are those that another reading gave, so only the order is put to the test.
LOOP_TEST(known_lines_are_ordered_with_those_that_are_read, 2) {
  Canvas whole(850, 440);
  Canvas right_column(850, 440);
  whole.text(prose(0, 5), {30, 30}, justified(380));
  std::vector<Line> known = lines_of(read(whole));
  known[0].words[0].text = known[0].words[0].characters[0].text = "Ŧ";
  known[0].words[0].characters.resize(1);
  for (Canvas* canvas : {&whole, &right_column})
    canvas->text(prose(5, 5), {440, 30}, justified(380));
  // Their ink may have been left on the page.
  const Page page = read_with((_i == 0 ? right_column : whole).raster(), known);
  ASSERT_PAGE(page, "Ŧ" + prose(0, 10).substr(3), 0);
  ck_assert_uint_eq(blocks_of(page, BlockKind::text).size(), 2);
}

LOOP_TEST(known_lines_keep_their_order_in_any_direction, 4) {
  Canvas canvas(850, 440);
  canvas.text(prose(0, 5), {30, 30}, justified(380));
  canvas.text(prose(5, 5), {440, 30}, justified(380));
  const Page page = read(turned_by_quarters(canvas.raster(), _i));
  ASSERT_TEXT(page_text(read_with(Canvas(page.size.x, page.size.y).raster(), lines_of(page))),
              page_text(page));
}
