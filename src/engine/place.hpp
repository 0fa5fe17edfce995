// Puts a line's words on the stored raster, with boxes that fit their ink.
#pragma once

#include "engine/attempt.hpp"
#include "page/page.hpp"

namespace recto {

// From the sheet to the stored raster, and never outside it.
class Placement {
 public:
  Placement(const OrientedImage& view, Point raster_size)
      : to_raster_(view.from_raster.inverse()), size_(raster_size) {}

  [[nodiscard]] Point operator()(Point point) const;
  [[nodiscard]] Quad operator()(const Quad& points) const;
  [[nodiscard]] Box operator()(const Box& box) const;  // Never empty.

 private:
  Transform to_raster_;
  Point size_;
};

// The line must have been read as one word or more.
Line place_line(const Attempt& attempt, int index, Direction direction, const Placement& place);

}  // namespace recto
