// Pages that are turned, tilted or bent.
#include <cmath>
#include <numbers>

#include "engine/read_pages.hpp"
#include "support/models.hpp"
#include "support/pages.hpp"
#include "support/prose.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

std::string passage() { return prose(0, 5); }

constexpr Point page_size{720, 280};

Raster upright_page() {
  Canvas canvas(page_size.x, page_size.y);
  canvas.text(passage(), {35, 35}, body(650));
  return canvas.raster();
}

// The box of the page's dark pixels.
Box ink_box(const Raster& page) {
  Box box;
  for (int y = 0; y < page.luma.height(); ++y) {
    for (int x = 0; x < page.luma.width(); ++x) {
      if (page.luma.row(y)[x] < 128) box = united(box, {x, y, x + 1, y + 1});
    }
  }
  return box;
}

Raster first_word_alone() {
  Canvas canvas(page_size.x, page_size.y);
  canvas.text("The", {35, 35}, body(650));
  return canvas.raster();
}

// As a file with this orientation tag holds a page that a viewer shows upright.
Raster stored_as(const Raster& upright, int tag) {
  constexpr std::array quarters{0, 0, 2, 2, 3, 3, 1, 1};
  constexpr std::array mirrored{false, true, false, true, true, false, true, false};
  const Raster flipped = remapped(upright, page_size, [&](Position p) {
    return Position{mirrored.at(tag - 1) ? page_size.x - p.x : p.x, p.y};
  });
  Raster stored = turned_by_quarters(flipped, quarters.at(tag - 1));
  stored.orientation = tag;
  return stored;
}

}  // namespace

LOOP_TEST(page_is_turned_upright_by_its_content, 4) {
  const Page page = read(turned_by_quarters(upright_page(), _i));
  ASSERT_PAGE(page, passage(), 1);
  ck_assert_int_eq(page.quarter_turns, (4 - _i) % 4);
  ASSERT_NEAR(word_of(page, "The").box, ink_box(turned_by_quarters(first_word_alone(), _i)), 2);
}

LOOP_TEST(short_line_is_turned_upright, 4) {
  const Raster label = canvas_around("Handle with care", 20).raster();
  ASSERT_PAGE(read(turned_by_quarters(label, _i)), "Handle with care", 0);
}

LOOP_TEST(orientation_tag_is_obeyed_and_boxes_stay_in_the_stored_frame, 8) {
  const int tag = _i + 1;
  const Page page = read(stored_as(upright_page(), tag));
  ASSERT_PAGE(page, passage(), 1);
  ck_assert_int_eq(page.mirrored, tag == 2 || tag == 4 || tag == 5 || tag == 7);
  const Box box = word_of(page, "The").box;
  ASSERT_NEAR(box, ink_box(stored_as(first_word_alone(), tag)), 2);
  ASSERT_NEAR(page.upright(box), ink_box(first_word_alone()), 3);
}

TEST(wrong_orientation_tag_is_overruled) {
  Raster raster = upright_page();
  raster.orientation = 6;
  const Page page = read(raster);
  ASSERT_PAGE(page, passage(), 1);
  ck_assert_int_eq(page.quarter_turns, 0);
}

LOOP_TEST(skew_of_any_angle, 10) {
  constexpr std::array angles{1, -3, 8, -17, 31, 45, -52, 101, 163, -140};
  const int degrees = angles.at(_i);
  Canvas canvas(780, 780);
  canvas.rotate(degrees);
  canvas.text(passage(), {65, 290}, body(650));
  const Page page = read(canvas);
  ASSERT_PAGE(page, passage(), 2);
  const double found = page.skew_millidegrees / 1000.0 - 90 * page.quarter_turns;
  ck_assert_double_eq_tol(std::remainder(found - degrees, 360), 0, 0.4);
}

LOOP_TEST(mild_perspective, 3) {
  constexpr std::array<Position, 3> leans{{{0.2, 0}, {0, 0.2}, {-0.15, 0.12}}};
  const Position lean = leans.at(_i);
  const Raster flat = canvas_around(prose(0, 12), 90, justified(700, 28)).raster();
  const Position centre{flat.luma.width() / 2.0, flat.luma.height() / 2.0};
  const Raster photo = remapped(flat, flat.luma.size(), [&](Position p) {
    const Position from{p.x - centre.x, p.y - centre.y};
    const double depth = 1 + (lean.x * from.x + lean.y * from.y) / centre.x;
    return Position{centre.x + from.x / depth, centre.y + from.y / depth};
  });
  ASSERT_PAGE(read(scanned(photo)), prose(0, 12), 5);
}

// Pages that curl into the spine, sag in the middle or ripple, more at the top than at the foot.
TEST(curved_lines_have_few_errors) {
  constexpr int pages = 9;
  const EngineCore engine = engine_for();
  double error = 0;
  for (int seed = 0; seed < pages; ++seed) {
    Dice dice(seed);
    const std::string text = prose(seed * 5, 7);
    const Raster flat = canvas_around(text, 80, justified(760, 28)).raster();
    const double depth = dice.between(35, 65) * (seed % 2 == 0 ? 1 : -1);
    const Raster bent = remapped(flat, flat.luma.size(), [&](Position p) {
      const double x = p.x / flat.luma.width();
      const double wave = std::sin(x * std::numbers::pi * (seed % 3 == 1 ? 1 : 3.5));
      const std::array shapes{1.8 * x * x * x * x, wave, wave / 4};
      return Position{p.x, p.y + depth * shapes.at(seed % 3) * (1 - p.y / flat.luma.height() / 2)};
    });
    error += character_error(page_text(read(engine, scanned(bent, seed))), text) / pages;
  }
  report("character error on curved lines", error);
  ck_assert_double_lt(error, 1.5);
}

LOOP_TEST(sideways_label_on_an_upright_page, 2) {
  Canvas canvas(760, 760);
  canvas.text(prose(0, 12), {100, 60}, body(560));
  canvas.rotate(_i == 0 ? 90 : -90);
  canvas.text("Received 12 March by the harbour office", {140, 30}, body(0, 24, "Liberation Sans"));
  const Page page = read(canvas);
  // It is read after the text if it is in the right margin, and before it in the left.
  const std::string stamp = "Received 12 March by the harbour office ";
  ASSERT_PAGE(page, _i == 0 ? prose(0, 12) + stamp : stamp + prose(0, 12), 2);
  ck_assert_int_eq(page.quarter_turns, 0);
  const Box label = word_of(page, "Received").box;
  ck_assert_int_gt(label.height(), 3 * label.width());
}

TEST(a_page_that_outgrows_the_limit_when_its_pixels_are_squared_is_refused) {
  installed_model_path("eng");
  EngineConfig options;
  options.limits.page_pixels = 400 * 300;
  const EngineCore engine(options);
  Raster fax = Canvas(400, 300).raster();
  fax.resolution = {200, 100};
  const PageTask task{&fax, {}};
  const std::vector<PageOutcome> outcomes = read_pages(engine, {&task, 1}, {});
  ck_assert(outcomes[0].failure != nullptr);
  const Error error = error_of([&] { std::rethrow_exception(outcomes[0].failure); });
  ck_assert(error.status() == Status::limit);
  ASSERT_CONTAINS(error.what(), "400 x 600");
}
