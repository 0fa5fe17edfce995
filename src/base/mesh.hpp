// A map that is not affine: from a flat picture to the place where each of its points is in
// another.
#pragma once

#include <vector>

#include "base/transform.hpp"

namespace recto {

// Bilinear between the nodes of a grid, and straight on past its edges.
struct Mesh {
  static constexpr int one = 256;  // Nodes are in 1/256ths of a pixel.

  Point size;   // Of the flat picture.
  Point pitch;  // Of the grid, which starts at the origin of that.
  int columns = 0;
  std::vector<Point> nodes;   // Row by row, at least two each way.
  Transform approximation{};  // Of the way back, to the flat picture.

  [[nodiscard]] Point exactly_at(Point flat) const;
  [[nodiscard]] Point operator()(Point flat) const;
  // The point of the flat picture that maps to `point`.
  [[nodiscard]] Point flattened(Point point) const;
};

int length_of(Point vector);

// `map` for points in a mesh's fractions of a pixel.
inline Transform in_mesh_units(Transform map) {
  map.x0 *= Mesh::one;
  map.y0 *= Mesh::one;
  return map;
}

}  // namespace recto
