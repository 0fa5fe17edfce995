// The built-in detector on drawn pictures.
#include "detect/detector.hpp"

#include <cmath>
#include <numbers>

#include "support/canvas.hpp"
#include "support/check.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr int sure = 80;

std::vector<DetectedLine> lines_in(const Raster& picture, int least_score = sure) {
  const Kernels kernels = kernels_for(usable_isas().back());
  ThreadPool pool(1);
  const Deadline deadline;
  const DetectorContext context{kernels, pool, deadline};
  const Detector detector(kernels);
  std::vector<DetectedLine> lines = detector.find_lines(
      context, picture, detector.survey(context, picture, picture.luma.box(), 0),
      [](const DetectedLine& /*line*/) { return true; });
  std::erase_if(lines, [&](const DetectedLine& line) { return line.score < least_score; });
  return lines;
}

Position position_of(const DetectedLine::Knot& knot) {
  return {double(knot.centre.x) / DetectedLine::one, double(knot.centre.y) / DetectedLine::one};
}

double distance(Position a, Position b) { return std::hypot(a.x - b.x, a.y - b.y); }

// Whether the line has these ends, in either order.
bool runs_between(const DetectedLine& line, Position a, Position b, double tolerance) {
  const Position first = position_of(line.knots.front());
  const Position last = position_of(line.knots.back());
  return std::min(std::max(distance(first, a), distance(last, b)),
                  std::max(distance(first, b), distance(last, a))) <= tolerance;
}

// The lines are those whose ink has these boxes, and no others.
void expect_rows(const std::vector<DetectedLine>& lines, const std::vector<Box>& boxes) {
  for (const Box& box : boxes) {
    const double middle = (box.top + box.bottom) / 2.0;
    const auto matches = [&](const DetectedLine& line) {
      return runs_between(line, {double(box.left), middle}, {double(box.right), middle},
                          std::max(0.6 * box.height(), 4.0));
    };
    ck_assert_msg(std::ranges::any_of(lines, matches), "no line at %d, %d", box.left, box.top);
  }
  ck_assert_uint_eq(lines.size(), boxes.size());
}

constexpr int sizes[] = {8, 12, 24, 60, 150, 330};

struct Colours {
  Colour ink;
  Colour ground;
  bool light;
};
constexpr Colours colours[] = {{white, black, true},
                               {0xC8C8C8, white, false},
                               {0x505050, 0x282828, true},
                               {0xFFE000, 0x2060C0, true},
                               {0xC02020, 0x60C060, false}};

struct Sample {
  const char* font;
  const char* text;
};
constexpr Sample scripts[] = {{"Noto Sans", "Съешь ещё этих мягких булок"},
                              {"Noto Naskh Arabic", "اللغة العربية من أكثر اللغات انتشارا"},
                              {"Noto Sans Devanagari", "भारत एक विशाल देश है और यहाँ"},
                              {"Noto Sans Thai", "ภาษาไทยเป็นภาษาราชการของประเทศ"},
                              {"Noto Sans CJK JP", "日本語の文章を読み取ります"}};

}  // namespace

LOOP_TEST(a_line_of_any_size_is_found_with_its_height, std::size(sizes)) {
  const int size = sizes[_i];
  Canvas canvas(8 * size + 60, 2 * size + 60);
  const Box ink = canvas.text("Harbour 25", {size / 2 + 30, size / 2 + 20},
                              {.font = "DejaVu Sans", .size = double(size)});
  const std::vector<DetectedLine> lines = lines_in(canvas.raster());
  expect_rows(lines, {ink});
  ck_assert_double_eq_tol(double(lines[0].height) / DetectedLine::one, ink.height(),
                          0.2 * ink.height() + 1);
}

LOOP_TEST(a_line_is_found_at_any_angle, 12) {
  const double angle = _i * std::numbers::pi / 6;
  Canvas canvas(440, 440);
  canvas.rotate(30 * _i);
  const Box ink = canvas.text("Closed for the season", {50, 200}, {.size = 30});
  const auto turned = [&](int x) {
    const Position from_centre{x - 220.0, (ink.top + ink.bottom) / 2.0 - 220};
    return Position{220 + from_centre.x * std::cos(angle) - from_centre.y * std::sin(angle),
                    220 + from_centre.x * std::sin(angle) + from_centre.y * std::cos(angle)};
  };
  const std::vector<DetectedLine> lines = lines_in(canvas.raster());
  ck_assert_uint_eq(lines.size(), 1);
  ck_assert(runs_between(lines[0], turned(ink.left), turned(ink.right), 14));
}

LOOP_TEST(a_line_of_any_colours_is_found_with_its_polarity, std::size(colours)) {
  Canvas canvas(420, 120, colours[_i].ground);
  const Box ink = canvas.text("Meet at the station", {30, 40},
                              {.font = "DejaVu Sans", .size = 30, .colour = colours[_i].ink});
  const std::vector<DetectedLine> lines = lines_in(canvas.raster());
  expect_rows(lines, {ink});
  ck_assert(colours[_i].light == (lines[0].light > 50));
}

LOOP_TEST(a_line_of_any_script_is_found, std::size(scripts)) {
  Canvas canvas(600, 130);
  const Box ink = canvas.text(scripts[_i].text, {30, 30}, {.font = scripts[_i].font, .size = 30});
  expect_rows(lines_in(scanned(canvas.raster())), {ink});
}

TEST(the_cells_of_a_table_at_72_dpi_are_lines_of_their_own) {
  Canvas canvas(300, 110);
  std::vector<Box> cells;
  for (int row = 0; row < 7; ++row) {
    const std::string number = std::to_string(17 + 11 * row);
    const std::string texts[] = {"Control arm " + number, number + ".35", "0.0" + number};
    for (int column = 0; column < 3; ++column) {
      cells.push_back(canvas.text(texts[column], {std::array{20, 130, 180}[column], 12 + 12 * row},
                                  {.font = "DejaVu Sans", .size = 8, .colour = 0x505050}));
    }
  }
  expect_rows(lines_in(canvas.raster()), cells);
}

TEST(a_line_is_followed_around_an_arc) {
  Canvas flat(640, 100);
  const Box ink = flat.text("NATIONAL RAILWAY MUSEUM", {40, 30}, {.font = "DejaVu Sans Bold"});
  constexpr double radius = 200;
  constexpr Position centre{270, 270};
  const Raster bent = remapped(flat.raster(), {540, 320}, [&](Position at) {
    return Position{ink.centre().x + radius * std::atan2(at.x - centre.x, centre.y - at.y),
                    ink.centre().y + radius - distance(at, centre)};
  });
  const std::vector<DetectedLine> lines = lines_in(bent);
  ck_assert_uint_eq(lines.size(), 1);
  for (const auto& knot : lines[0].knots) {
    ck_assert_double_eq_tol(distance(position_of(knot), centre), radius, 6);
  }
  const double half = ink.width() / radius / 2;
  const Position end{radius * std::sin(half), centre.y - radius * std::cos(half)};
  ck_assert(runs_between(lines[0], {centre.x - end.x, end.y}, {centre.x + end.x, end.y}, 16));
}

TEST(small_and_large_print_are_both_found_in_a_picture_that_is_searched_reduced) {
  Canvas canvas(3200, 1700);
  const Box large = canvas.text("SALE", {300, 100}, {.font = "DejaVu Sans Bold", .size = 600});
  const Box small = canvas.text("Offer ends on the 31st of March", {1500, 1400},
                                {.font = "DejaVu Sans", .size = 16});
  std::vector<DetectedLine> lines = lines_in(canvas.raster(), 70);
  ck_assert(!lines.empty());
  expect_rows({lines[0]}, {large});
  double covered = 0;  // It may come in pieces.
  for (const DetectedLine& line : std::span(lines).subspan(1)) {
    ck_assert_double_eq_tol(position_of(line.knots[0]).y, small.centre().y, 4);
    covered += distance(position_of(line.knots.front()), position_of(line.knots.back()));
  }
  ck_assert_double_eq_tol(covered, small.width(), small.width() / 4.0);
}

LOOP_TEST(noise_has_no_lines, 3) {
  const Raster noise = grainy(Canvas(400, 300, 0x909090).raster(), 10 + 50 * _i, _i);
  ck_assert_uint_eq(lines_in(noise).size(), 0);
  ck_assert_uint_eq(lines_in(softened(softened(noise))).size(), 0);
}

TEST(a_blank_picture_of_any_shape_has_no_lines) {
  for (const Point size : {Point{1, 1}, Point{3, 900}, Point{900, 2}, Point{161, 83}}) {
    ck_assert_uint_eq(lines_in(Canvas(size.x, size.y).raster(), 0).size(), 0);
  }
}
