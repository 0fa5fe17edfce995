// The blocks of a page, and the order in which they are read.
#include <cmath>

#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr int column = 380;
constexpr int margin = 30;

// Each has five sentences, the first of them `first`. Returns the box of their ink.
Box draw_columns(Canvas& canvas, int count, int gutter, int top = margin, int first = 0) {
  Box ink;
  for (int i = 0; i < count; ++i) {
    const Point corner{margin + i * (column + gutter), top};
    ink = united(ink, canvas.text(prose(first + i * 5, 5), corner, justified(column)));
  }
  return ink;
}

// Smooth shapes and fine texture, as in a photograph.
Raster with_picture(const Raster& page, const Box& box, int seed = 1) {
  Dice dice(seed);
  return repainted(page, [&](int x, int y, int level) {
    if (!box.contains(Point{x, y})) return level;
    const double shapes = std::sin(x / 37.0 + seed + 2 * std::sin(y / 53.0)) + std::cos(y / 29.0);
    const double texture = std::sin(x / 3.1 + 4 * std::sin(y / 7.0)) * std::sin(y / 4.3 + x / 17.0);
    return int(115 + 40 * shapes + 35 * texture) + dice.between(-12, 12);
  });
}

TextStyle bold(double size) { return {.font = "Liberation Sans Bold", .size = size}; }

}  // namespace

LOOP_TEST(columns_are_read_one_after_another, 3) {
  constexpr std::array gutters{50, 24, 15};
  Canvas canvas(1300, 440);
  draw_columns(canvas, 3, gutters.at(_i));
  const Page page = read(canvas);
  ASSERT_PAGE(page, prose(0, 15), 1);
  ck_assert_uint_eq(blocks_of(page, BlockKind::text).size(), 3);
}

TEST(ragged_columns_on_a_tilted_scan) {
  Canvas canvas(900, 460);
  canvas.rotate(2.5);
  canvas.text(prose(0, 5), {50, 40}, body(column));
  canvas.text(prose(5, 5), {455, 40}, body(column));
  ASSERT_PAGE(read(scanned(canvas.raster())), prose(0, 10), 1);
}

LOOP_TEST(columns_parted_by_a_rule, 2) {
  Canvas canvas(840, 440);
  const Box ink = draw_columns(canvas, 2, 14);
  const Box rule{margin + column + 6, ink.top, margin + column + 8, ink.bottom};
  canvas.fill(rule);
  const bool worn = _i == 1;
  Dice dice(1);
  for (int y = rule.top; worn && y < rule.bottom; y += dice.between(15, 60)) {
    canvas.fill({rule.left, y, rule.right, y + dice.between(3, 10)}, white);
  }
  const Page page = read(canvas);
  ASSERT_PAGE(page, prose(0, 10), 1);
  if (worn) return;
  ck_assert_uint_eq(blocks_of(page, BlockKind::rule).size(), 1);
  ASSERT_NEAR(blocks_of(page, BlockKind::rule)[0].box, rule, 3);
}

TEST(blot_across_the_gutter) {
  Canvas canvas(850, 440);
  draw_columns(canvas, 2, 26);
  cairo_arc(canvas.cairo(), margin + column + 13, 178, 12, 0, 6.2832);
  cairo_fill(canvas.cairo());
  ASSERT_PAGE(read(canvas), prose(0, 10), 1);
}

TEST(headings_across_columns) {
  Canvas canvas(850, 960);
  canvas.text("A long winter on the outer islands", {60, 20}, bold(44));
  const Box upper = draw_columns(canvas, 2, 30, 90);
  canvas.text("What the council decided to do", {170, upper.bottom + 20}, bold(34));
  draw_columns(canvas, 2, 30, upper.bottom + 75, 10);
  ASSERT_PAGE(read(canvas),
              "A long winter on the outer islands " + prose(0, 10) +
                  "What the council decided to do " + prose(10, 10),
              1);
}

TEST(full_width_text_runs_into_columns_and_out_again) {
  Canvas canvas(850, 680);
  const Box opening = canvas.text(prose(20, 3), {margin, margin}, justified(790));
  const Box columns = draw_columns(canvas, 2, 30, opening.bottom + 4);
  canvas.text(prose(12, 3), {margin, columns.bottom + 4}, justified(790));
  ASSERT_PAGE(read(canvas), prose(20, 3) + prose(0, 10) + prose(12, 3), 1);
}

TEST(paragraph_breaks_at_one_height_do_not_cut_the_columns) {
  Canvas canvas(850, 860);
  draw_columns(canvas, 2, 30);
  draw_columns(canvas, 2, 30, 430, 10);
  ASSERT_PAGE(read(canvas), prose(0, 5) + prose(10, 5) + prose(5, 5) + prose(15, 5), 1);
}

LOOP_TEST(side_bar, 2) {
  Canvas canvas(900, 460);
  canvas.text(prose(0, 8), {margin, margin}, justified(560));
  if (_i == 1) {
    canvas.fill({615, 70, 880, 370});
    canvas.fill({617, 72, 878, 368}, 0xE4E4E4);
  }
  canvas.text("Did you know?", {630, 85}, bold(22));
  canvas.text(prose(14, 3), {630, 120}, body(235, 19, "Liberation Sans"));
  ASSERT_PAGE(read(canvas), prose(0, 8) + "Did you know? " + prose(14, 3), 1);
}

TEST(caption_beside_a_picture) {
  Canvas canvas(800, 560);
  const Box picture{30, 160, 480, 415};
  canvas.text(prose(0, 3), {margin, 20}, justified(740));
  canvas.text("Figure 2. " + prose(7, 1), {500, 320}, body(260, 20, "Liberation Serif Italic"));
  canvas.text(prose(3, 2), {margin, 440}, justified(740));
  const Page page = read(with_picture(canvas.raster(), picture));
  ASSERT_PAGE(page, prose(0, 3) + "Figure 2. " + prose(7, 1) + prose(3, 2), 1);
}

TEST(dithered_picture_is_a_block) {
  Canvas canvas(700, 480);
  const Box box{120, 150, 570, 440};
  canvas.text(prose(0, 2), {margin, 20}, body(640));
  Dice dice(2);
  const Page page =
      read(repainted(with_picture(canvas.raster(), box), [&](int x, int y, int level) {
        return box.contains(Point{x, y}) ? (level > dice.between(0, 255) ? 255 : 0) : level;
      }));
  ASSERT_PAGE(page, prose(0, 2), 1);
  const std::vector<Block> pictures = blocks_of(page, BlockKind::picture);
  ck_assert_uint_eq(pictures.size(), 1);
  ASSERT_NEAR(pictures[0].box, box, 16);
}

TEST(header_and_page_number_around_columns) {
  Canvas canvas(850, 540);
  canvas.text("ISLAND LIFE", {margin, 20}, body(0, 20));
  canvas.text("Chapter Four", {712, 20}, body(0, 20));
  draw_columns(canvas, 2, 30, 80);
  canvas.text("47", {413, 495}, body(0, 22));
  const Page page = read(canvas);
  ASSERT_PAGE(page, "ISLAND LIFE Chapter Four " + prose(0, 10) + "47", 3);
  ASSERT_TEXT(line_text(lines_of(page).back()), "47");
}

LOOP_TEST(paragraphs_start_at_an_indent_or_after_a_space, 3) {
  constexpr std::array indents{36, 0, -36};
  Canvas canvas(700, 520);
  TextStyle style = justified(640);
  style.indent = indents.at(_i);
  int top = margin;
  for (int i = 0; i < 3; ++i) {
    top = canvas.text(prose(i * 3, 3), {margin, top}, style).bottom + (style.indent == 0 ? 26 : 3);
  }
  const std::vector<Paragraph> paragraphs = paragraphs_of(read(canvas));
  ck_assert_uint_eq(paragraphs.size(), 3);
  for (int i = 0; i < 3; ++i) ASSERT_READS(paragraph_text(paragraphs[i]), prose(i * 3, 3), 1);
}

LOOP_TEST(picture_gives_no_text, 3) {
  Raster page = with_picture(Canvas(640, 480).raster(), {20, 20, 620, 460}, _i + 1);
  if (_i == 1) page = thresholded(page, 110);
  if (_i == 2) page = thresholded(grainy(page, 150));
  ASSERT_PAGE(read(page), "", 0);
}

TEST(noise_gives_no_text) {
  const Raster noise = grainy(Canvas(640, 480, 0x808080).raster(), 127);
  ASSERT_PAGE(read(noise), "", 0);
  ASSERT_PAGE(read(scanned(Canvas(640, 480).raster())), "", 0);
}

// Among thousands of clumps, a few happen to spell something short.
LOOP_TEST(clumps_of_noise_give_no_text, 2) {
  const Raster noise = grainy(Canvas(640, 480, 0x808080).raster(), 127, _i + 1);
  ASSERT_PAGE(read(thresholded(softened(softened(noise)), _i == 0 ? 112 : 124)), "", 0);
}
