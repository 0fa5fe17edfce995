#include "base/mesh.hpp"

#include <cstdlib>

#include "base/integer.hpp"

namespace recto {

int length_of(Point vector) {
  const int64_t square = int64_t{vector.x} * vector.x + int64_t{vector.y} * vector.y;
  int64_t root = std::abs(int64_t{vector.x}) + std::abs(int64_t{vector.y});
  while (root * root > square) root = (root + square / root) / 2;
  return int(root);
}

Point Mesh::exactly_at(Point flat) const {
  const int column = std::clamp(flat.x / pitch.x, 0, columns - 2);
  const int row = std::clamp(flat.y / pitch.y, 0, int(nodes.size()) / columns - 2);
  const Point* const upper = &nodes[size_t(row) * columns + column];
  const Point* const lower = upper + columns;
  const int64_t across = flat.x - column * pitch.x;
  const int64_t down = flat.y - row * pitch.y;
  const auto blend = [&](int Point::*axis) {
    const int64_t over = upper[0].*axis * (pitch.x - across) + upper[1].*axis * across;
    const int64_t under = lower[0].*axis * (pitch.x - across) + lower[1].*axis * across;
    return int(divide_rounding(over * (pitch.y - down) + under * down, int64_t{pitch.x} * pitch.y));
  };
  return {blend(&Point::x), blend(&Point::y)};
}

Point Mesh::operator()(Point flat) const {
  const Point exact = exactly_at(flat);
  return {int(divide_rounding(exact.x, one)), int(divide_rounding(exact.y, one))};
}

Point Mesh::flattened(Point point) const {
  // Each step corrects by what the approximation makes of the error that is left.
  const Point wanted = approximation(point);
  Point flat = wanted;
  for (int step = 0; step < 12; ++step) {
    const Point reached = in_mesh_units(approximation)(exactly_at(flat));
    const Point error{wanted.x - int(divide_rounding(reached.x, one)),
                      wanted.y - int(divide_rounding(reached.y, one))};
    if (error == Point{}) break;
    flat = {std::clamp(flat.x + error.x, -size.x, 2 * size.x),
            std::clamp(flat.y + error.y, -size.y, 2 * size.y)};
  }
  return flat;
}

}  // namespace recto
