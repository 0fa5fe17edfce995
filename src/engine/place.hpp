// Puts a line's words on the stored raster, with boxes that fit their ink.
#pragma once

#include "engine/records.hpp"
#include "page/page.hpp"

namespace recto {

// From a prepared image to the stored raster, and never outside it.
class RasterMapping {
 public:
  RasterMapping(const OrientedImage& image, Point raster_size)
      : mesh_(image.mesh.get()), to_raster_(image.from_raster.inverse()), size_(raster_size) {
    if (mesh_ != nullptr) to_raster_ = to_raster_.then(mesh_->approximation);
  }

  [[nodiscard]] Point operator()(Point point) const {
    const Point placed = mesh_ != nullptr ? (*mesh_)(to_raster_(point)) : to_raster_(point);
    return {std::clamp(placed.x, 0, size_.x), std::clamp(placed.y, 0, size_.y)};
  }

  // From the raster to the image.
  [[nodiscard]] Point inverse(Point point) const {
    return to_raster_.inverse()(mesh_ != nullptr ? mesh_->flattened(point) : point);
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
  const Mesh* mesh_;
  Transform to_raster_;  // Or to the flat picture of the mesh.
  Point size_;
};

RejectedLine place_rejected(const LineRecord& record, Point raster_size);

// With its drop capital. The line must have text. `direction` is its paragraph's.
Line place_line(const LineRecord& record, Direction direction, Point raster_size);

}  // namespace recto
