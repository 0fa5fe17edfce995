#include "image/pixels.hpp"

namespace recto {

int bits_per_pixel(PixelFormat format) {
  switch (format) {
    case PixelFormat::bits_0_black:
    case PixelFormat::bits_1_black:
      return 1;
    case PixelFormat::grey:
      return 8;
    case PixelFormat::rgb:
    case PixelFormat::bgr:
      return 24;
    default:
      return 32;
  }
}

int64_t row_bytes(PixelFormat format, int width) {
  return (int64_t{width} * bits_per_pixel(format) + 7) / 8;
}

}  // namespace recto
