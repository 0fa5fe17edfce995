// What a JPEG 2000 file says before its pixels, read without the codec, which allocates by it.
#pragma once

#include "base/geometry.hpp"
#include "base/limits.hpp"
#include "image/bytes.hpp"

namespace recto {

struct Jpeg2000Header {
  bool boxed = false;     // In a JP2 file, and not a bare codestream.
  bool remapped = false;  // The file has a palette, or puts its channels in another order.
  bool whole = false;     // It has every tile. The codec makes up those that are missing.
  bool cmyk = false;
  Point size;
  Point resolution;
  int channels = 0;
  int64_t tiles = 0;
};

// Throws if the page is over the limits.
Jpeg2000Header read_jpeg_2000_header(Bytes file, const Limits& limits);

}  // namespace recto
