#include "train/truth/cut_line.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "base/integer.hpp"
#include "base/transform.hpp"

namespace recto::train {
namespace {

Box bounds_of(std::span<const Point> points) {
  Box box;
  for (const Point point : points) box = united(box, {point.x, point.y, point.x + 1, point.y + 1});
  return box;
}

// Calls visit(y, left, right) for the runs of pixels in `box` whose middles are inside `outline`.
template <typename Visit>
void for_runs_inside(std::span<const Point> outline, const Box& box, const Visit& visit) {
  std::vector<int> crossings;
  for (int y = box.top; y < box.bottom; ++y) {
    crossings.clear();
    for (size_t i = 0; i < outline.size(); ++i) {
      Point upper = outline[i];
      Point lower = outline[(i + 1) % outline.size()];
      if (upper.y > lower.y) std::swap(upper, lower);
      if (y < upper.y || y >= lower.y) continue;
      const int64_t across = int64_t{lower.x - upper.x} * (2 * (y - upper.y) + 1);
      const int64_t x = upper.x + divide_rounding(across, 2 * int64_t{lower.y - upper.y});
      crossings.push_back(int(std::clamp<int64_t>(x, box.left, box.right)));
    }
    std::ranges::sort(crossings);
    for (size_t i = 0; i + 1 < crossings.size(); i += 2) visit(y, crossings[i], crossings[i + 1]);
  }
}

// The turn that lays `run` along the x axis.
Transform levelling(Point run) {
  constexpr int64_t fine = 16;
  // IEEE 754 rounds a square root alike on every machine.
  const auto length =
      int64_t(std::sqrt(double(int64_t{run.x} * run.x + int64_t{run.y} * run.y)) * fine);
  const int64_t cosine = run.x * fine * Transform::one / length;
  const int64_t sine = run.y * fine * Transform::one / length;
  return {.xx = cosine, .xy = sine, .yx = -sine, .yy = cosine};
}

// A checkpoint has the checksum of these pixels, so they must not change with the engine's
// sampling.
Plane warped_bilinearly(const Plane& source, const Transform& map, Point size, uint8_t background) {
  const Transform back = map.inverse();
  constexpr int64_t half = Transform::one / 2;
  Plane result(size.x, size.y, background);
  for (int y = 0; y < size.y; ++y) {
    // From the middle of this row's first pixel, to the middle of the source's first.
    int64_t u = back.xx / 2 + back.xy * y + back.xy / 2 + back.x0 - half;
    int64_t v = back.yx / 2 + back.yy * y + back.yy / 2 + back.y0 - half;
    for (int x = 0; x < size.x; ++x, u += back.xx, v += back.yx) {
      const int64_t left = u >> Transform::shift;
      const int64_t upper = v >> Transform::shift;
      if (left < 0 || upper < 0 || left + 1 >= source.width() || upper + 1 >= source.height())
        continue;
      const int across = int(u >> (Transform::shift - 8)) & 255;
      const int down = int(v >> (Transform::shift - 8)) & 255;
      const uint8_t* a = source.row(int(upper)) + left;
      const uint8_t* b = a + source.stride();
      const int over = a[0] * 256 + (a[1] - a[0]) * across;
      const int under = b[0] * 256 + (b[1] - b[0]) * across;
      result.row(y)[x] = uint8_t((over * 256 + (under - over) * down + 32768) >> 16);
    }
  }
  return result;
}

}  // namespace

Plane cut_line(const Limits& limits, const Plane& page, std::span<const Point> outline,
               std::span<const Point> baseline, int margin) {
  const Box box = intersection(bounds_of(outline), page.box());
  Histogram levels;
  for_runs_inside(outline, box, [&](int y, int left, int right) {
    for (int x = left; x < right; ++x) levels.add(page.row(y)[x]);
  });
  if (levels.total() == 0) return {};
  // Most of a line is paper.
  const auto paper = uint8_t(levels.percentile(65));

  const Box frame = box.grown(margin, margin);
  Plane line(frame.width(), frame.height(), paper);
  for_runs_inside(outline, box, [&](int y, int left, int right) {
    std::memcpy(line.row(y - frame.top) + left - frame.left, page.row(y) + left,
                size_t(right - left));
  });
  if (baseline.size() < 2) return line;

  // Turning blurs, so a line that climbs less than an eighth of its height is left alone.
  const Point run{baseline.back().x - baseline.front().x, baseline.back().y - baseline.front().y};
  if (run.x >= 0 && std::abs(run.y) * 8 < box.height()) return line;
  const Transform turn = levelling(run);
  std::vector<Point> level_outline;
  for (const Point point : outline) {
    level_outline.push_back(turn(Point{std::clamp(point.x, box.left, box.right) - frame.left,
                                       std::clamp(point.y, box.top, box.bottom) - frame.top}));
  }
  const Box level = bounds_of(level_outline).grown(margin, margin);
  if (level.area() > limits.page_pixels) return line;
  return warped_bilinearly(line, turn.then(translation(-level.left, -level.top)),
                           {level.width(), level.height()}, paper);
}

}  // namespace recto::train
