// Points and rectangles in pixels. The origin is the top left corner and y grows downwards.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace recto {

struct Point {
  int x = 0;
  int y = 0;
  bool operator==(const Point&) const = default;
};

// Right and bottom are exclusive.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
  [[nodiscard]] int64_t area() const { return int64_t{width()} * height(); }
  [[nodiscard]] bool empty() const { return right <= left || bottom <= top; }
  [[nodiscard]] Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] bool contains(Point p) const {
    return p.x >= left && p.x < right && p.y >= top && p.y < bottom;
  }
  [[nodiscard]] bool contains(const Box& b) const {
    return b.left >= left && b.right <= right && b.top >= top && b.bottom <= bottom;
  }
  [[nodiscard]] Box grown(int dx, int dy) const {
    return {left - dx, top - dy, right + dx, bottom + dy};
  }
  bool operator==(const Box&) const = default;
};

// The length that two boxes share along an axis; where negative, the gap between them.
inline int x_overlap(const Box& a, const Box& b) {
  return std::min(a.right, b.right) - std::max(a.left, b.left);
}
inline int y_overlap(const Box& a, const Box& b) {
  return std::min(a.bottom, b.bottom) - std::max(a.top, b.top);
}
inline bool intersects(const Box& a, const Box& b) {
  return x_overlap(a, b) > 0 && y_overlap(a, b) > 0;
}

// The smallest box around both. An empty box adds nothing.
inline Box united(const Box& a, const Box& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

inline Box intersection(const Box& a, const Box& b) {
  if (!intersects(a, b)) return {};
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

// Corners as a reader of the text sees them: top left, top right, bottom right, bottom left.
using Quad = std::array<Point, 4>;

inline Quad corners(const Box& b) {
  return {{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}};
}

inline Box bounds(const Quad& q) {
  const auto [left, right] = std::minmax({q[0].x, q[1].x, q[2].x, q[3].x});
  const auto [top, bottom] = std::minmax({q[0].y, q[1].y, q[2].y, q[3].y});
  return {left, top, right, bottom};
}

}  // namespace recto
