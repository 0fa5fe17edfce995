// Poor print, and type of unusual sizes.
#include "prepare/prepared_page.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

std::string passage() { return prose(6, 4); }

Raster page_at(double size, const std::string& font = "Liberation Serif") {
  return canvas_around(passage(), int(size), body(int(size * 25), size, font)).raster();
}

}  // namespace

LOOP_TEST(speckle, 2) {
  Dice dice(1);
  const int per_thousand = _i == 0 ? 5 : 40;
  const Raster page = repainted(thresholded(page_at(36)), [&](int, int, int level) {
    return dice.between(0, 999) < per_thousand ? 255 - level : level;
  });
  ASSERT_PAGE(read(thresholded(page)), passage(), _i == 0 ? 1 : 7);
}

TEST(specks_as_large_as_full_stops) {
  Canvas canvas(1000, 500);
  canvas.text(passage(), {80, 120}, body(840, 36));
  Dice dice(2);
  for (int i = 0; i < 200; ++i) {
    const Point at{dice.between(0, 999), dice.between(0, 499)};
    const int side = dice.between(2, 4);
    canvas.fill({at.x, at.y, at.x + side, at.y + side});
  }
  ASSERT_PAGE(read(canvas), passage(), 8);
}

TEST(heavy_grain) { ASSERT_PAGE(read(grainy(scanned(page_at(32)), 60)), passage(), 7); }

TEST(dot_matrix_print) {
  constexpr int pitch = 4;
  const Raster pins = page_at(13, "DejaVu Sans Mono");
  Canvas canvas(pins.luma.width() * pitch, pins.luma.height() * pitch);
  for (int y = 0; y < pins.luma.height(); ++y) {
    for (int x = 0; x < pins.luma.width(); ++x) {
      if (pins.luma.row(y)[x] > 150) continue;
      canvas.fill({x * pitch, y * pitch, x * pitch + 3, y * pitch + 3});
    }
  }
  ASSERT_PAGE(read(canvas), passage(), 1);
}

TEST(letters_cut_in_two_by_a_blocked_nozzle) {
  Canvas canvas(1000, 340);
  for (int i = 0; i < 5; ++i) {
    const int top = 30 + i * 56;
    canvas.text(prose(i, 1), {30, top}, body(0, 28, "Liberation Sans"));
    canvas.fill({0, top + 17, 1000, top + 19}, white);
  }
  ASSERT_PAGE(read(canvas), prose(0, 5), 3);
}

TEST(letters_that_have_lost_their_hairlines) {
  ASSERT_PAGE(read(thresholded(softened(page_at(36)), 90)), passage(), 6);
}

TEST(letters_that_have_run_together) {
  ASSERT_PAGE(read(thresholded(softened(page_at(32)), 210)), passage(), 1);
}

TEST(lines_that_touch) {
  TextStyle style = body(760, 32);
  style.line_spacing = 0.74;
  ASSERT_PAGE(read(canvas_around(prose(0, 7), 30, style)), prose(0, 7), 6);
}

LOOP_TEST(screen_type, 3) {
  constexpr std::array sizes{8, 10, 12};
  ASSERT_PAGE(read(page_at(sizes.at(_i), "DejaVu Sans")), passage(), _i == 0 ? 5 : 3);
}

TEST(scan_at_72_dpi) { ASSERT_PAGE(read(grainy(page_at(12), 10)), passage(), 1); }

LOOP_TEST(poster_type, 2) {
  const TextStyle style{.font = "Liberation Sans Bold", .size = _i == 0 ? 200.0 : 600.0};
  ASSERT_PAGE(read(canvas_around("Grand\nSALE", 80, style)), "Grand SALE", 0);
}

TEST(poster_type_over_small_print) {
  Canvas canvas(1100, 520);
  canvas.text("MARKET", {40, 20}, {.font = "Liberation Sans Bold", .size = 230});
  canvas.text("Every Saturday", {50, 270}, {.size = 70});
  canvas.text(prose(4, 4), {50, 390}, body(1000, 20));
  ASSERT_PAGE(read(canvas), "MARKET Every Saturday " + prose(4, 4), 1);
}

TEST(fax_with_pixels_twice_as_tall_as_wide) {
  Canvas canvas(860, 306);
  const TextStyle style = body(780, 32, "Liberation Sans");
  canvas.text(passage(), {40, 30}, style);
  Raster fax = thresholded(remapped(canvas.raster(), {860, 147}, [](Position p) {
    return Position{p.x, p.y * 204 / 98};
  }));
  fax.resolution = {204, 98};
  const Page page = read(fax);
  ASSERT_PAGE(page, passage(), 1);
  ck_assert(squares_pixels(page.upright));
  ck_assert(page.resolution == fax.resolution);
  const Box ink = Canvas(1, 1).text("The", {40, 30}, style);
  ASSERT_NEAR(word_of(page, "The").box, scaling({1, 204}, {1, 98})(ink), 2);
}

LOOP_TEST(a_wrong_resolution_on_one_axis_does_not_spoil_the_reading, 4) {
  Raster raster = page_at(32);
  raster.resolution = std::array<Point, 4>{{{72, 300}, {300, 72}, {96, 300}, {300, 150}}}.at(_i);
  const Page page = read(raster);
  ASSERT_PAGE(page, passage(), 0);
  ck_assert(!squares_pixels(page.upright));
  ck_assert(page.resolution == (Point{300, 300}));
}

TEST(side_of_more_than_32767_pixels) {
  Canvas canvas(400, 100);
  const Box ink = canvas.text("End of the roll", {30, 30});
  const Raster tall = remapped(canvas.raster(), {400, 33'100}, [](Position p) {
    return Position{p.x, p.y - 33'000};
  });
  const Page page = read(tall);
  ASSERT_PAGE(page, "End of the roll", 0);
  ASSERT_NEAR(page.blocks[0].box, translation(0, 33'000)(ink), 2);
}

TEST(small_print_under_a_headline) {
  Canvas canvas(1000, 320);
  canvas.text("SALE NOW ON", {60, 40}, body(0, 110, "Liberation Sans Bold"));
  canvas.text("Offer ends on Sunday at noon", {60, 220}, body(0, 30, "Liberation Sans"));
  ASSERT_PAGE(read(canvas), "SALE NOW ON Offer ends on Sunday at noon", 1);
}

TEST(grey_footer_under_black_text) {
  Canvas canvas(1000, 560);
  canvas.text(passage(), {80, 60}, body(840, 32));
  TextStyle grey = body(0, 32);
  grey.colour = 0xC8C8C8;
  canvas.text("Printed for the harbour office", {80, 470}, grey);
  ASSERT_CONTAINS(page_text(read(canvas)), "Printed for the harbour office");
}

TEST(one_level_line_has_no_skew) {
  Canvas canvas(1600, 2000);
  canvas.text("This page was left blank on purpose", {300, 900}, body(0, 56, "DejaVu Sans"));
  ck_assert_int_lt(std::abs(read(canvas).skew_millidegrees), 500);
}
