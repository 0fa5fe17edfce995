// Pages with no text, or with far too much to look at. bench/reliability.py times them at full
// size.
#include <array>

#include "engine/orientation.hpp"
#include "support/models.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

Raster drawn(Point size, const std::function<bool(int, int)>& is_black) {
  Raster blank;
  blank.luma = Plane(size.x, size.y, 255);
  return thresholded(repainted(blank, [&](int x, int y, int) { return is_black(x, y) ? 0 : 255; }));
}

Raster speckled(Point size, int percent) {
  Dice dice(percent);
  return drawn(size, [&](int, int) { return dice.between(0, 99) < percent; });
}

bool is_dot(int x, int y) { return x % 12 < 7 && y % 12 < 7; }

EngineCore engine_with(const Limits& limits) {
  installed_model_path("eng");
  EngineConfig options;
  options.limits = limits;
  return EngineCore(options);
}

}  // namespace

LOOP_TEST(a_pattern_gives_no_text, 6) {
  constexpr std::array<bool (*)(int, int), 6> patterns{
      [](int, int) { return true; },
      [](int x, int y) { return (x + y) % 2 == 0; },
      [](int x, int y) { return (x / 8 + y / 8) % 2 == 0; },
      [](int, int y) { return y % 3 == 0; },
      [](int x, int y) { return x % 6 == 0 || y % 6 == 0; },
      is_dot};
  ASSERT_TEXT(page_text(read(drawn({640, 480}, patterns.at(_i)))), "");
}

LOOP_TEST(speckle_of_any_density_gives_no_text, 5) {
  ASSERT_TEXT(page_text(read(speckled({640, 480}, std::array{2, 12, 25, 35, 50}.at(_i)))), "");
}

// Among its hundreds of lines, several read by chance.
TEST(a_whole_sheet_of_noise_gives_no_text) {
  ASSERT_TEXT(page_text(read(speckled({2550, 3300}, 48))), "");
}

TEST(a_field_of_dots_is_not_read_one_dot_at_a_time) {
  const Page page = read(drawn({2000, 1600}, is_dot));
  ASSERT_TEXT(page_text(page), "");
  ck_assert_uint_lt(page.rejected_lines.size(), 100);
}

LOOP_TEST(a_page_one_pixel_across_gives_no_text, 2) {
  const Point size = _i == 0 ? Point{1, 100'000} : Point{100'000, 1};
  ASSERT_TEXT(page_text(read(speckled(size, 50))), "");
}

TEST(specks_on_a_grid_give_no_text) {
  Dice dice(1);
  const Raster specks = drawn({1280, 1024}, [&](int x, int y) {
    return x % 2 == 0 && y % 2 == 0 && dice.between(0, 99) < 48;
  });
  ASSERT_TEXT(page_text(read(specks)), "");
}

TEST(a_caption_under_a_field_of_dots_is_read) {
  Canvas canvas(640, 480);
  canvas.text(prose(0, 1), {20, 390}, body(600));
  const Raster page = repainted(
      canvas.raster(), [](int x, int y, int level) { return y < 360 && is_dot(x, y) ? 0 : level; });
  ASSERT_PAGE(read(page), prose(0, 1), 0);
}

TEST(text_inside_many_frames_is_read) {
  Canvas canvas(900, 500);
  canvas.text("Certificate of merit", {290, 230});
  const Raster page = repainted(canvas.raster(), [](int x, int y, int level) {
    const int inset = std::min({x, y, 899 - x, 499 - y});
    return inset < 200 && inset % 10 < 2 ? 0 : level;
  });
  ASSERT_CONTAINS(page_text(read(page)), "Certificate of merit");
}

// Without columns, each word looks along the whole row for the next.
TEST(block_mode_joins_a_very_wide_row) {
  Canvas canvas(30'000, 40);
  std::string truth;
  for (int x = 10; x < 29'900; x += 300) {
    canvas.text("quay", {x, 5}, body(0, 22));
    truth += "quay ";
  }
  ReadOptions options;
  options.layout = LayoutMode::block;
  const Page page = read(engine_for(), canvas.raster(), options);
  ASSERT_PAGE(page, truth, 0);
  ck_assert_uint_eq(lines_of(page).size(), 1);
}

TEST(a_page_that_outgrows_the_limit_when_it_is_levelled_is_refused) {
  Canvas canvas(500, 500);
  canvas.rotate(40);
  canvas.text(prose(0, 24), {-100, -100}, body(700));
  const EngineCore engine = engine_with({.page_pixels = 500 * 500});
  const Error error = error_of([&] { read(engine, canvas.raster()); });
  ck_assert(error.status() == Status::limit);
  ASSERT_CONTAINS(error.what(), "once it is level");
}

TEST(the_highest_resolution_is_no_reason_to_stretch) {
  Raster raster = canvas_around("harbour", 20).raster();
  raster.resolution = {INT32_MAX, INT32_MAX / 10 * 9};
  ck_assert(!has_oblong_pixels(raster));
}

TEST(ink_counts_towards_the_limit_on_memory) {
  const EngineCore engine = engine_with({.page_bytes = page_memory(640, 480) * 3 / 2});
  Canvas canvas(640, 480);
  canvas.text(prose(0, 2), {20, 20}, body(600, 26, "Liberation Sans"));
  ASSERT_PAGE(read(engine, canvas.raster()), prose(0, 2), 0);
  ASSERT_CONTAINS(error_of([&] {
                    read(engine, speckled({640, 480}, 50));
                  }).what(),
                  "raise RECTO_LIMIT_PAGE_MEMORY");
}
