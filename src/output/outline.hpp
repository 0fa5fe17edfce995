// The convex polygon around some points of a page.
#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace recto {

// The nearest point on a page of this size.
inline Point on_page(Point point, Point size) {
  return {std::clamp(point.x, 0, size.x), std::clamp(point.y, 0, size.y)};
}

class Outline {
 public:
  explicit Outline(Point page_size) : page_size_(page_size) {}

  // Points beyond the page are moved onto it.
  Outline& add(std::span<const Point> points);

  // Both need a point, and have an area. The polygon runs clockwise from its leftmost corner.
  [[nodiscard]] std::vector<Point> polygon() const;
  [[nodiscard]] Box box() const;

 private:
  Point page_size_;
  std::vector<Point> points_;
};

}  // namespace recto
