// A rectangle in one of the spaces of a PDF, where y grows upwards.
#pragma once

#include <algorithm>

#include "base/affine_map.hpp"

namespace recto::pdf {

struct Rectangle {
  double left = 0;
  double bottom = 0;
  double right = 0;
  double top = 0;

  [[nodiscard]] double width() const { return right - left; }
  [[nodiscard]] double height() const { return top - bottom; }
  [[nodiscard]] bool empty() const { return !(left < right && bottom < top); }
  [[nodiscard]] double area() const { return empty() ? 0 : width() * height(); }
  [[nodiscard]] RealPoint centre() const { return {(left + right) / 2, (bottom + top) / 2}; }

  [[nodiscard]] Rectangle with(RealPoint p) const {
    return {std::min(left, p.x), std::min(bottom, p.y), std::max(right, p.x), std::max(top, p.y)};
  }
  [[nodiscard]] Rectangle united(const Rectangle& r) const {
    return with({r.left, r.bottom}).with({r.right, r.top});
  }
  [[nodiscard]] Rectangle within(const Rectangle& r) const {
    return {std::max(left, r.left), std::max(bottom, r.bottom), std::min(right, r.right),
            std::min(top, r.top)};
  }
  // Whether no side of `r` lies more than `slack` outside.
  [[nodiscard]] bool contains(const Rectangle& r, double slack) const {
    return r.left >= left - slack && r.bottom >= bottom - slack && r.right <= right + slack &&
           r.top <= top + slack;
  }
  // The smallest rectangle around this one's image.
  [[nodiscard]] Rectangle mapped(const AffineMap& map) const {
    const RealPoint p = map({left, bottom});
    return Rectangle{p.x, p.y, p.x, p.y}
        .with(map({right, bottom}))
        .with(map({right, top}))
        .with(map({left, top}));
  }
};

}  // namespace recto::pdf
