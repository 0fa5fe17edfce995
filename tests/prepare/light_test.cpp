// Pages that are not black on white.
#include <cmath>

#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

std::string passage() { return prose(0, 5); }

Canvas page_in(Colour ink, Colour paper, double size = 26) {
  Canvas canvas(int(size * 28), int(size * 11), paper);
  TextStyle style = body(int(size * 25), size);
  style.colour = ink;
  canvas.text(passage(), {int(size * 1.5), int(size * 1.5)}, style);
  return canvas;
}

Raster plain_page() { return page_in(black, white).raster(); }

// Dots at 45 degrees that cover about `percent` of the box.
void fill_with_screen(Canvas& canvas, const Box& box, int pitch, int percent) {
  const double radius = pitch * std::sqrt(percent / 628.0);
  cairo_set_source_rgb(canvas.cairo(), 0, 0, 0);
  for (int row = 0; box.top + row * pitch / 2 < box.bottom; ++row) {
    for (int x = box.left + row % 2 * pitch / 2; x < box.right; x += pitch) {
      cairo_arc(canvas.cairo(), x, box.top + row * pitch / 2.0, radius, 0, 6.2832);
      cairo_fill(canvas.cairo());
    }
  }
}

}  // namespace

TEST(light_that_fades_across_the_page) {
  const Raster page = repainted(
      plain_page(), [](int x, int, int level) { return (20 + level) * (900 - x) / 1000; });
  ASSERT_PAGE(read(grainy(page, 5)), passage(), 1);
}

LOOP_TEST(shadow_with_an_edge_across_the_lines, 2) {
  const int edge = _i == 0 ? 40 : 6;
  const Raster page = repainted(plain_page(), [&](int x, int y, int level) {
    const int depth = std::clamp(x + y / 2 - 420, 0, edge);
    return (20 + level * 5 / 6) * (100 - depth * 60 / edge) / 100;
  });
  ASSERT_PAGE(read(grainy(page, 5)), passage(), 3);
}

TEST(faint_print) {
  ASSERT_PAGE(read(grainy(page_in(0xCDCDCD, 0xF0F0F0).raster(), 4)), passage(), 1);
}

TEST(faint_paragraph_under_a_black_one) {
  Canvas canvas(720, 320);
  TextStyle style = body(650);
  canvas.text(prose(0, 3), {35, 25}, style);
  style.colour = 0xB8B8B8;
  canvas.text(prose(3, 3), {35, 175}, style);
  ASSERT_PAGE(read(canvas), prose(0, 6), 1);
}

LOOP_TEST(tinted_print, 3) {
  constexpr std::array<std::array<Colour, 2>, 3> tints{
      {{0x7A5230, 0xD9C08C}, {0x202060, 0x4878C8}, {0xF0D000, white}}};
  ASSERT_PAGE(read(page_in(tints.at(_i)[0], tints.at(_i)[1])), passage(), 2);
}

LOOP_TEST(ink_as_bright_as_its_ground, 2) {
  const Canvas canvas = _i == 0 ? page_in(0xE03C3C, 0x209C50, 32) : page_in(0x4080FF, 0x7B7B7B, 32);
  ASSERT_PAGE(read(canvas), passage(), 1);
}

TEST(print_that_shows_through_from_the_back) {
  Canvas back(728, 420);
  back.text(prose(8, 9), {40, 22}, body(650));
  const Raster behind = softened(back.raster());
  Canvas front(728, 420);
  front.text(passage(), {40, 40}, body(650));
  const Raster page = repainted(front.raster(), [&](int x, int y, int level) {
    return 20 + level * (600 + behind.luma.row(y)[727 - x]) / 1000;
  });
  ASSERT_PAGE(read(grainy(page, 5)), passage(), 1);
}

LOOP_TEST(page_on_a_dark_surround, 2) {
  Canvas canvas(1100, 700, _i == 0 ? black : 0x383838);
  canvas.rotate(_i * 4);
  canvas.fill({190, 200, 910, 490}, 0xE8E8E8);
  canvas.text(passage(), {220, 235}, body(660));
  ASSERT_PAGE(read(grainy(canvas.raster(), _i * 16)), passage(), 1);
}

TEST(scanner_border_close_to_the_text) {
  Canvas canvas = page_in(black, white);
  canvas.fill({0, 0, 28, 286});
  canvas.fill({0, 0, 728, 24});
  canvas.line({720, 0}, {712, 286}, 14);
  ASSERT_PAGE(read(thresholded(canvas.raster())), passage(), 1);
}

LOOP_TEST(light_text_on_a_dark_page, 2) {
  const Canvas canvas = _i == 0 ? page_in(white, black) : page_in(0xA0A8B0, 0x282C34, 16);
  ASSERT_PAGE(read(canvas), passage(), 1);
}

LOOP_TEST(heading_on_a_dark_bar, 2) {
  Canvas canvas(720, 360);
  canvas.text(prose(0, 2), {35, 25}, body(650));
  canvas.fill({30, 145, 690, 195}, _i == 0 ? black : 0x3070B0);
  canvas.text("Notes from the island", {45, 152},
              {.font = "Liberation Sans Bold", .size = 30, .colour = white});
  canvas.text(prose(2, 2), {35, 220}, body(650));
  ASSERT_PAGE(read(canvas), prose(0, 2) + "Notes from the island " + prose(2, 2), 1);
}

TEST(dark_panel_beside_a_column) {
  Canvas canvas(860, 380);
  canvas.text(prose(0, 5), {30, 30}, justified(420));
  canvas.fill({490, 25, 835, 340}, 0x202020);
  TextStyle style = body(305, 24, "Liberation Sans");
  style.colour = white;
  canvas.text(prose(10, 3), {510, 45}, style);
  ASSERT_PAGE(read(canvas), prose(0, 5) + prose(10, 3), 1);
}

TEST(light_panel_on_a_dark_page) {
  Canvas canvas(720, 420, 0x181818);
  TextStyle style = body(650);
  style.colour = white;
  canvas.text(prose(0, 5), {35, 25}, style);
  canvas.fill({25, 285, 695, 390}, white);
  canvas.text(prose(6, 1), {45, 305}, body(620));
  ASSERT_PAGE(read(canvas), prose(0, 5) + prose(6, 1), 1);
}

LOOP_TEST(text_on_a_halftone_ground, 2) {
  Canvas canvas = page_in(black, white, 42);
  fill_with_screen(canvas, {20, 20, 1156, 442}, _i == 0 ? 6 : 8, 20);
  ASSERT_PAGE(read(_i == 0 ? canvas.raster() : thresholded(canvas.raster())), passage(),
              _i == 0 ? 4 : 13);
}

TEST(text_on_squared_paper) {
  Canvas canvas(728, 286);
  for (int x = 5; x < 728; x += 22) canvas.fill({x, 0, x + 1, 286}, 0xA0B8D8);
  for (int y = 5; y < 286; y += 22) canvas.fill({0, y, 728, y + 1}, 0xA0B8D8);
  canvas.text(passage(), {40, 40}, body(650));
  ASSERT_PAGE(read(canvas), passage(), 1);
}
