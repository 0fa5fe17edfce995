#include "base/plane.hpp"

#include <cstring>

namespace recto {

Plane::Plane(int width, int height)
    : width_(width), height_(height), pixels_(allocate_bytes(int64_t{stride()} * height + slack)) {}

Plane::Plane(int width, int height, uint8_t value) : Plane(width, height) {
  std::memset(row(0), value, size_t(stride()) * height + slack);
}

Plane Plane::copy() const {
  if (empty()) return {};
  Plane twin(width_, height_);
  std::memcpy(twin.row(0), row(0), size_t(stride()) * height_);
  return twin;
}

}  // namespace recto
