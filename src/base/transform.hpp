// Affine maps between the frames of a page, in fixed point so that every machine agrees.
#pragma once

#include <cstdint>

#include "base/geometry.hpp"

namespace recto {

// x' = xx x + xy y + x0 and y' = yx x + yy y + y0. Coordinates name the corners of pixels.
struct Transform {
  static constexpr int shift = 24;
  static constexpr int64_t one = int64_t{1} << shift;

  int64_t xx = one;
  int64_t xy = 0;
  int64_t x0 = 0;
  int64_t yx = 0;
  int64_t yy = one;
  int64_t y0 = 0;

  [[nodiscard]] Point operator()(Point p) const {
    return {int((xx * p.x + xy * p.y + x0 + one / 2) >> shift),
            int((yx * p.x + yy * p.y + y0 + one / 2) >> shift)};
  }
  [[nodiscard]] Quad operator()(const Quad& q) const {
    return {(*this)(q[0]), (*this)(q[1]), (*this)(q[2]), (*this)(q[3])};
  }
  [[nodiscard]] Box operator()(const Box& b) const { return bounds((*this)(corners(b))); }

  // This map followed by `next`.
  [[nodiscard]] Transform then(const Transform& next) const;
  [[nodiscard]] Transform inverse() const;
  bool operator==(const Transform&) const = default;
};

Transform translation(int dx, int dy);

// Stretches a frame of `from` pixels over one of `to`.
Transform scaling(Point from, Point to);

// Turns a frame of `size` clockwise by quarters, keeping it at the origin.
Transform quarter_turns(int quarters, Point size);

// Turns clockwise about the origin, by an angle in thousandths of a degree.
Transform rotation(int millidegrees);

}  // namespace recto
