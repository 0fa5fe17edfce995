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

  [[nodiscard]] Point operator()(Point point) const;
  [[nodiscard]] Quad operator()(const Quad& points) const;
  [[nodiscard]] Box operator()(const Box& box) const;  // Never empty.

 private:
  Transform to_raster_;
  Point size_;
};

// With its drop capital. The line must have text. `direction` is its paragraph's.
Line place_line(const LineRecord& record, Direction direction, Point raster_size);

}  // namespace recto
