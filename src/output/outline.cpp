#include "output/outline.hpp"

#include <utility>

namespace recto {
namespace {

bool turns_clockwise(Point a, Point b, Point c) {
  return int64_t{b.x - a.x} * (c.y - a.y) > int64_t{b.y - a.y} * (c.x - a.x);
}

}  // namespace

Outline& Outline::add(std::span<const Point> points) {
  for (const Point point : points) points_.push_back(on_page(point, page_size_));
  return *this;
}

// Andrew's monotone chain: the upper half from left to right, then the lower half back.
std::vector<Point> Outline::polygon() const {
  std::vector<Point> sorted = points_;
  std::ranges::sort(sorted, {}, [](Point point) { return std::pair(point.x, point.y); });
  std::vector<Point> hull;
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (const Point point : sorted) {
      while (hull.size() >= start + 2 && !turns_clockwise(hull.end()[-2], hull.back(), point)) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(sorted);
  }
  if (hull.size() >= 3) return hull;
  const Quad around = corners(box());
  return {around.begin(), around.end()};
}

Box Outline::box() const {
  const auto [left, right] = std::ranges::minmax(points_, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points_, {}, &Point::y);
  const Point start = {std::min(left.x, page_size_.x - 1), std::min(top.y, page_size_.y - 1)};
  return {start.x, start.y, std::max(right.x, start.x + 1), std::max(bottom.y, start.y + 1)};
}

}  // namespace recto
