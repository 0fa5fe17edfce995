// Puts a line's words on the stored raster, with boxes that fit their ink.
#pragma once

#include "engine/records.hpp"
#include "page/page.hpp"

namespace recto {

// From a prepared image to the stored raster, and never outside it.
class RasterMapping {
 public:
  RasterMapping(const OrientedImage& image, Point raster_size)
      : to_raster_(image.from_raster.inverse()), size_(raster_size) {}

  [[nodiscard]] Point operator()(Point point) const {
    const Point placed = to_raster_(point);
    return {std::clamp(placed.x, 0, size_.x), std::clamp(placed.y, 0, size_.y)};
  }

  [[nodiscard]] Quad operator()(const Quad& points) const {
    return {(*this)(points[0]), (*this)(points[1]), (*this)(points[2]), (*this)(points[3])};
  }

  // Never empty.
  [[nodiscard]] Box operator()(const Box& box) const {
    const Box placed = bounds((*this)(corners(box)));
    const int left = std::min(placed.left, size_.x - 1);
    const int top = std::min(placed.top, size_.y - 1);
    return {left, top, std::max(placed.right, left + 1), std::max(placed.bottom, top + 1)};
  }

 private:
  Transform to_raster_;
  Point size_;
};

// With its drop capital. The line must have text. `direction` is its paragraph's.
Line place_line(const LineRecord& record, Direction direction, Point raster_size);

}  // namespace recto
