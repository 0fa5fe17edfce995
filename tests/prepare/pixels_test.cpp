// Runs, components and resampling, against the plain way of working them out.
#include <cstdlib>

#include "kernels/kernels.hpp"
#include "prepare/cells.hpp"
#include "prepare/components.hpp"
#include "prepare/remap.hpp"
#include "prepare/resample.hpp"
#include "support/check.hpp"
#include "support/wear.hpp"

using namespace recto;
using namespace recto::test;

namespace {

constexpr Point size{70, 45};

Runs random_runs(int seed, int percent) {
  Dice dice(seed);
  return runs_where(size, {}, [&](int, int) { return dice.between(0, 99) < percent; });
}

bool has(const Runs& runs, int x, int y) {
  return std::ranges::any_of(runs.row(y), [&](Run run) { return run.left <= x && x < run.right; });
}

// How many pixels of the box are set.
int count_in(const Runs& runs, const Box& box) {
  int count = 0;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) count += has(runs, x, y) ? 1 : 0;
  }
  return count;
}

bool holds_just(const Runs& runs, const std::function<bool(int, int)>& expected) {
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (has(runs, x, y) != expected(x, y)) return false;
    }
  }
  return runs.height() == size.y;
}

Raster painted(Point frame, const std::function<int(int, int)>& level) {
  Raster blank;
  blank.luma = Plane(frame.x, frame.y, 0);
  return repainted(blank, [&](int x, int y, int) { return level(x, y); });
}

// The greatest difference between the pixels of `box` and what they should be.
int deviation(const Plane& image, const Box& box, const std::function<int(int, int)>& expected) {
  int most = 0;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      most = std::max(most, std::abs(image.row(y)[x] - expected(x, y)));
    }
  }
  return most;
}

struct Tools {
  Kernels kernels = kernels_for(best_isa());
  ThreadPool pool{2};
  Deadline deadline;
  StageContext context{kernels.image, pool, deadline};
};

}  // namespace

LOOP_TEST(runs_combine_as_sets_of_pixels, 3) {
  const Runs a = random_runs(1, 20 + 30 * _i);
  const Runs b = random_runs(2, 50);
  const int dy = 2 * _i - 2;
  ck_assert(holds_just(united(a, b, dy),
                       [&](int x, int y) { return has(a, x, y) || has(b, x, y - dy); }));
  ck_assert(holds_just(intersection(a, b, dy),
                       [&](int x, int y) { return has(a, x, y) && has(b, x, y - dy); }));
  ck_assert(
      holds_just(difference(a, b), [&](int x, int y) { return has(a, x, y) && !has(b, x, y); }));
}

LOOP_TEST(runs_grow_and_shrink, 5) {
  const int n = _i + 1;
  const Runs thin = random_runs(3, 10);
  const Runs thick = random_runs(4, 80);
  ck_assert(holds_just(widened(thin, n), [&](int x, int y) {
    return count_in(thin, {x - n, y, x + n + 1, y + 1}) > 0;
  }));
  ck_assert(holds_just(widened(thick, -n), [&](int x, int y) {
    return count_in(thick, {x - n, y, x + n + 1, y + 1}) == 2 * n + 1;
  }));
  ck_assert(holds_just(smeared(thin, n), [&](int x, int y) {
    return count_in(thin, {x, y - n, x + 1, y + 1}) > 0;
  }));
  ck_assert(holds_just(smeared(thin, -n), [&](int x, int y) {
    return count_in(thin, {x, y, x + 1, y + n + 1}) > 0;
  }));
  ck_assert(holds_just(vertical_strokes(thick, n), [&](int x, int y) {
    for (int top = y - n + 1; top <= y; ++top) {
      if (count_in(thick, {x, top, x + 1, top + n}) == n) return true;
    }
    return false;
  }));
}

TEST(components_join_at_corners_and_around_bends) {
  constexpr std::array<std::string_view, 4> picture{
      "#.#..#...#",  //
      "#.#...#...",  //
      "###..#..##",  //
      "........##",
  };
  const Components ink = find_components(
      runs_where({10, 4}, {}, [&](int x, int y) { return picture.at(y)[x] == '#'; }));
  constexpr std::array<Box, 4> boxes{{{0, 0, 3, 3}, {5, 0, 7, 3}, {9, 0, 10, 1}, {8, 2, 10, 4}}};
  constexpr std::array areas{7, 3, 1, 4};
  ck_assert_uint_eq(ink.all.size(), 4);
  for (int i = 0; i < 4; ++i) {
    ck_assert(ink.all[i].box == boxes.at(i));
    ck_assert_int_eq(ink.all[i].area, areas.at(i));
    int visited = 0;
    ink.for_each_run(i, [&](int, int run) { visited += ink.runs[run].length(); });
    ck_assert_int_eq(visited, areas.at(i));
  }
}

LOOP_TEST(turning_and_mirroring_move_each_pixel_whole, 8) {
  const Tools tools;
  constexpr Point frame{301, 270};
  const auto pattern = [](int x, int y) { return (x * 7 + y * y) % 256; };
  const bool mirror = _i >= 4;
  const Raster expected = turned_by_quarters(
      painted(frame, [&](int x, int y) { return pattern(mirror ? frame.x - 1 - x : x, y); }),
      _i % 4);
  const Plane actual = turned(tools.context, painted(frame, pattern).luma, _i % 4, mirror);
  ck_assert(actual.size() == expected.luma.size());
  ck_assert_int_eq(
      deviation(actual, actual.box(), [&](int x, int y) { return expected.luma.row(y)[x]; }), 0);
}

LOOP_TEST(scaling_keeps_a_ramp_in_its_place, 3) {
  const Tools tools;
  const int side = std::array{20, 45, 150}.at(_i);
  const Raster ramp = painted({60, 60}, [](int x, int y) { return 2 * (x + y + 1); });
  const Plane scaled =
      with_width(tools.kernels.image, with_height(tools.kernels.image, ramp.luma, side), side);
  ck_assert(scaled.size() == (Point{side, side}));
  const auto expected = [&](int x, int y) { return 120 * (x + y + 1) / side; };
  ck_assert_int_le(deviation(scaled, scaled.box().grown(-4, -4), expected), 2);
}

TEST(thin_strokes_fade_rather_than_vanish) {
  const Tools tools;
  const Raster stripes = painted({40, 120}, [](int, int y) { return y % 4 == 0 ? 0 : 240; });
  const Plane small = with_height(tools.kernels.image, stripes.luma, 15);
  ck_assert_int_le(deviation(small, small.box().grown(0, -2), [](int, int) { return 180; }), 6);
}

TEST(warping_follows_the_map_and_fills_the_rest) {
  const Tools tools;
  const Raster ramp = painted({100, 100}, [](int x, int y) { return x + y; });
  const Transform map = rotation(30'000).then(translation(70, 10));
  const Plane image = warped(tools.context, ramp.luma, map, {170, 160}, 250);
  const auto expected = [back = map.inverse()](int x, int y) {
    const Point from = back(Point{x, y});
    return from.x + from.y;
  };
  ck_assert_int_le(deviation(image, {60, 50, 115, 105}, expected), 2);
  ck_assert_int_eq(deviation(image, {0, 0, 30, 30}, [](int, int) { return 250; }), 0);
}

TEST(a_window_of_a_mesh_is_sampled_between_the_pixels) {
  Plane ramp(60, 40);
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 60; ++x) ramp.row(y)[x] = uint8_t(2 * x + 3 * y);
  }
  // Twice the size, from the middle of pixel 10, 5 on.
  Mesh mesh{{64, 48}, {16, 16}, 5, {}};
  for (int i = 0; i < 20; ++i)
    mesh.nodes.push_back({(10 + i % 5 * 8) * Mesh::one + Mesh::one / 4,
                          (5 + i / 5 * 8) * Mesh::one + Mesh::one / 4});
  const Kernels kernels = kernels_for(best_isa());
  ThreadPool pool(1);
  const Deadline deadline;
  const Box window{7, 9, 50, 41};
  const Plane flat = remapped({kernels.image, pool, deadline}, ramp, ramp.box(), mesh, window);
  ck_assert(flat.size() == (Point{43, 32}));
  for (int y = 0; y < flat.height(); ++y) {
    for (int x = 0; x < flat.width(); ++x)
      ck_assert_int_le(
          std::abs(2 * flat.row(y)[x] - (70 + 2 * (window.left + x) + 3 * (window.top + y))), 1);
  }
}
