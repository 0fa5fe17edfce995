// Points as vectors.
#pragma once

#include <cstdint>

#include "base/geometry.hpp"
#include "base/integer.hpp"

namespace recto::vectors {

constexpr int unit = 1024;  // The length of a direction.

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
constexpr int64_t dot(Point a, Point b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }
constexpr int64_t cross(Point a, Point b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }

constexpr Point scaled(Point a, int64_t numerator, int64_t denominator) {
  return {int(a.x * numerator / denominator), int(a.y * numerator / denominator)};
}

// Exact along the axes, and otherwise within 3%.
constexpr int length(Point a) {
  const int x = a.x < 0 ? -a.x : a.x;
  const int y = a.y < 0 ? -a.y : a.y;
  const int longer = std::max(x, y);
  return std::max(longer, longer - longer / 8 + std::min(x, y) / 2);
}

constexpr Point direction_of(Point a) {
  return a == Point{} ? Point{unit, 0} : scaled(a, unit, length(a));
}

}  // namespace recto::vectors
