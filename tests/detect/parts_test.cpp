// The detector's steps, each on input that is made by hand.
#include <cmath>
#include <cstring>
#include <numbers>

#include "detect/cell_map.hpp"
#include "detect/cell_network.hpp"
#include "detect/features.hpp"
#include "detect/scaling.hpp"
#include "detect/selection.hpp"
#include "detect/tracing.hpp"
#include "support/check.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr int pixel = DetectedLine::one;

Plane plane_of(Point size, const std::function<int(int, int)>& level) {
  Plane plane(size.x, size.y, 0);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) plane.row(y)[x] = uint8_t(level(x, y));
  }
  return plane;
}

Raster random_picture(Point size) {
  Dice dice(size.x);
  const auto level = [&](int, int) { return dice.between(0, 2) == 0 ? dice.between(0, 255) : 255; };
  const Point half{divide_up(size.x, 2), divide_up(size.y, 2)};
  Raster picture;
  picture.luma = plane_of(size, level);
  picture.blue = plane_of(half, level);
  picture.red = plane_of(half, level);
  return picture;
}

CellGrid map_of(const Raster& picture, Isa isa, int threads) {
  const Kernels kernels = kernels_for(isa);
  ThreadPool pool(threads);
  const Deadline deadline;
  const DetectorContext context{kernels, pool, deadline};
  return run_layers(context, read_layers(detector_file(), kernels.network),
                    features_of(context, picture));
}

CellGrid features_of_grey(Point size, const std::function<int(int, int)>& level) {
  const Kernels kernels = kernels_for(Isa::scalar);
  ThreadPool pool(1);
  Raster picture;
  picture.luma = plane_of(size, level);
  return features_of({kernels, pool, {}}, picture);
}

// A map as a faultless network would give it.
class IdealMap {
 public:
  explicit IdealMap(Point size) : map_({size.x / map_cell, size.y / map_cell}, panel_width) {
    std::memset(map_.at(0, 0), 1, map_.byte_count());
  }

  // Marks the cells that are near `centre`, a point of a line which reads towards `angle`.
  void mark(Position centre, double angle, double height) {
    const double reach = std::max(0.27 * height, 2.3);
    for (int step = -4; step <= 4; ++step) {
      const int x = int((centre.x - std::sin(angle) * reach * step / 4) / map_cell);
      const int y = int((centre.y + std::cos(angle) * reach * step / 4) / map_cell);
      const double aside = (centre.y - (y + 0.5) * map_cell) * std::cos(angle) -
                           (centre.x - (x + 0.5) * map_cell) * std::sin(angle);
      if (std::abs(aside) > reach) continue;
      uint8_t* const cell = map_.at(x, y);
      const auto set = [&](MapChannel channel, double value) {
        cell[channel] = uint8_t(std::lround(activation_zero + value));
      };
      set(map_core, 4 * map_logit_one);
      set(map_offset_x, -std::sin(angle) * aside / height * map_offset_one);
      set(map_offset_y, std::cos(angle) * aside / height * map_offset_one);
      set(map_height, std::log2(height / map_least_height) * map_octave - activation_zero);
      set(map_axis_x, 50 * std::cos(2 * angle));
      set(map_axis_y, 50 * std::sin(2 * angle));
      set(map_forward_x, 30 * std::cos(angle));
      set(map_forward_y, 30 * std::sin(angle));
    }
  }

  void row(int left, int right, double y, double height) {
    for (int x = left; x < right; ++x) mark({x + 0.5, y}, 0, height);
  }

  [[nodiscard]] std::vector<DetectedLine> lines() const { return trace_lines(map_, {}); }

 private:
  CellGrid map_;
};

ScaledLine row(int left, int right, int y, int height, int reduction, int score = 95) {
  return {{.knots = {{{left * pixel, y * pixel}, height * pixel},
                     {{(left + right) / 2 * pixel, y * pixel}, height * pixel},
                     {{right * pixel, y * pixel}, height * pixel}},
           .height = height * pixel,
           .score = score},
          height * pixel / reduction};
}

// "LEFT-RIGHT" of each line that is kept.
std::string selected(std::vector<ScaledLine> found) {
  std::string spans;
  for (const DetectedLine& line : select_lines(std::move(found), {})) {
    spans += std::to_string(line.knots.front().centre.x / pixel) + '-' +
             std::to_string(line.knots.back().centre.x / pixel) + ' ';
  }
  return spans;
}

constexpr Point awkward_sizes[] = {{1, 1}, {2, 37}, {33, 5}, {67, 70}, {391, 22}};

}  // namespace

LOOP_TEST(every_level_gives_the_map_of_the_scalar_code, std::size(awkward_sizes)) {
  const Raster picture = random_picture(awkward_sizes[_i]);
  const CellGrid expected = map_of(picture, Isa::scalar, 1);
  ck_assert_int_eq(expected.size().x, divide_up(picture.luma.width(), map_cell));
  ck_assert_int_eq(expected.size().y, divide_up(picture.luma.height(), map_cell));
  for (const Isa isa : usable_isas()) {
    const CellGrid map = map_of(picture, isa, 1);
    ck_assert_mem_eq(map.at(0, 0), expected.at(0, 0), expected.byte_count());
  }
}

TEST(threads_do_not_change_the_map) {
  const Raster picture = random_picture({403, 380});
  const CellGrid expected = map_of(picture, usable_isas().back(), 1);
  const CellGrid shared = map_of(picture, usable_isas().back(), 3);
  ck_assert(std::memcmp(shared.at(0, 0), expected.at(0, 0), expected.byte_count()) == 0);
}

TEST(a_model_of_another_version_or_a_part_of_one_is_refused) {
  const NetworkKernels kernels = kernels_for(Isa::scalar).network;
  std::vector<uint8_t> file(detector_file().begin(), detector_file().end());
  file.pop_back();
  ASSERT_CONTAINS(error_of([&] { read_layers(file, kernels); }).what(), "ends too early");
  file[std::strlen("RectoDetector ")] = '2';
  ASSERT_CONTAINS(error_of([&] { read_layers(file, kernels); }).what(), "not of version 1");
}

TEST(a_sample_is_scaled_by_the_contrast_around_it) {
  for (const int step : {0, 4, 11, 39}) {
    const CellGrid cells = features_of_grey(
        {40, 40}, [&](int x, int) { return x % 2 == 0 ? 120 - step : 120 + step; });
    const uint8_t* const cell = cells.at(5, 5);
    const int expected = int(std::lround(14.0 * step / (step + 3)));
    ck_assert_int_eq(cell[0], activation_zero - expected);
    ck_assert_int_eq(cell[15], activation_zero + expected);
    ck_assert_int_eq(cell[16], activation_zero);
    ck_assert_int_eq(cell[24], 32 + 120 / 4);
    ck_assert_int_eq(cell[27], 32 + 64 * step / (step + 10));
  }
}

TEST(reducing_and_doubling_keep_a_ramp_in_place) {
  const ImageKernels kernels = kernels_for(Isa::scalar).image;
  Raster ramp = random_picture({37, 21});
  ramp.luma = plane_of({37, 21}, [](int x, int y) { return 4 * x + 4 * y; });
  const Raster half = reduced(kernels, ramp, ramp.luma.box(), 2);
  ck_assert(half.luma.size() == (Point{19, 11}) && half.red.size() == (Point{10, 6}));
  ck_assert_int_eq(half.luma.row(3)[17], 4 * 34 + 4 * 6 + 4);
  ck_assert_int_eq(half.luma.row(10)[18], 4 * 36 + 4 * 20);
  ck_assert_int_eq(reduced(kernels, ramp, ramp.luma.box(), 3).luma.row(2)[5], 4 * 16 + 4 * 7);
  const Raster twice = doubled(kernels, reduced(kernels, ramp, {2, 4, 37, 21}, 1));
  ck_assert(twice.luma.size() == (Point{70, 34}) && twice.red.size() == (Point{35, 17}));
  ck_assert_int_eq(twice.luma.row(6)[10], 4 * 7 + 4 * 7 - 2);
  ck_assert_int_eq(twice.luma.row(7)[11], 4 * 7 + 4 * 7 + 2);
}

TEST(lines_whose_cores_touch_stay_apart) {
  IdealMap map({200, 60});
  for (const double y : {20.0, 28.0, 36.0}) map.row(20, 180, y, 6);
  const std::vector<DetectedLine> lines = map.lines();
  ck_assert_uint_eq(lines.size(), 3);
  for (int n = 0; n < 3; ++n) {
    ck_assert_int_eq(lines[n].height, 6 * pixel);
    for (const auto& knot : lines[n].knots) ck_assert_int_eq(knot.centre.y, (20 + 8 * n) * pixel);
    ck_assert_int_eq(lines[n].knots.front().centre.x, 22 * pixel);
    ck_assert_int_eq(lines[n].knots.back().centre.x, 178 * pixel);
  }
}

LOOP_TEST(an_arc_is_followed_in_the_order_of_reading, 4) {
  constexpr double radius = 100;
  const double start = _i * std::numbers::pi / 2;
  const auto at = [](double turn) {
    return Position{150 + radius * std::sin(turn), 150 - radius * std::cos(turn)};
  };
  IdealMap map({300, 300});
  for (int step = 0; step <= 500; ++step)
    map.mark(at(start + step / radius), start + step / radius, 20);
  const std::vector<DetectedLine> lines = map.lines();
  ck_assert_uint_eq(lines.size(), 1);
  const auto distance = [](Point knot, Position to) {
    return std::hypot(double(knot.x) / pixel - to.x, double(knot.y) / pixel - to.y);
  };
  for (const auto& knot : lines[0].knots) {
    ck_assert_double_eq_tol(distance(knot.centre, {150, 150}), radius, 2);
  }
  ck_assert_double_lt(distance(lines[0].knots.front().centre, at(start)), 5);
  ck_assert_double_lt(distance(lines[0].knots.back().centre, at(start + 5)), 5);
}

TEST(a_line_is_kept_from_the_scale_that_suits_it) {
  ASSERT_TEXT(selected({row(10, 300, 50, 14, 2), row(12, 302, 50, 14, 1)}), "12-302 ");
  ASSERT_TEXT(selected({row(10, 900, 90, 80, 1), row(12, 902, 90, 80, 4)}), "12-902 ");
}

TEST(cells_are_not_joined_by_a_scale_that_is_too_coarse) {
  ASSERT_TEXT(selected({row(10, 300, 50, 12, 2), row(10, 90, 50, 12, 1), row(200, 300, 50, 12, 1)}),
              "10-90 200-300 ");
}

TEST(a_whole_line_takes_the_place_of_a_part) {
  ASSERT_TEXT(selected({row(10, 100, 50, 26, 1), row(10, 600, 50, 26, 2, 90)}), "10-600 ");
}

TEST(a_lone_digit_takes_the_direction_of_its_neighbour) {
  ScaledLine digit = row(0, 0, 0, 12, 1);
  digit.line.knots = {{{400 * pixel, 46 * pixel}, 12 * pixel},
                      {{400 * pixel, 54 * pixel}, 12 * pixel}};
  ASSERT_TEXT(selected({digit}), "400-400 ");
  ASSERT_TEXT(selected({row(10, 300, 50, 12, 1), digit}), "10-300 396-404 ");
}

TEST(only_a_doubtful_line_gives_way_to_small_print_within_it) {
  ASSERT_TEXT(selected({row(700, 790, 50, 12, 1, 99), row(0, 800, 60, 100, 4, 75)}), "700-790 ");
  ASSERT_TEXT(selected({row(700, 790, 50, 12, 1, 99), row(0, 800, 60, 100, 4)}), "700-790 0-800 ");
}

TEST(a_doubtful_line_within_a_large_letter_is_dropped) {
  ASSERT_TEXT(selected({row(100, 130, 50, 12, 1, 70), row(0, 800, 60, 100, 4)}), "0-800 ");
}

LOOP_TEST(a_paragraph_is_not_one_large_line_however_sure_that_is, 2) {
  ASSERT_TEXT(selected({row(10, 300, 40, 12, 1, 80), row(11, 300, 60, 12, 1, 80),
                        row(12, 300, 80, 12, 1, 80), row(0, 310, 60, 60, 4, _i == 0 ? 80 : 99)}),
              "10-300 11-300 12-300 ");
}
