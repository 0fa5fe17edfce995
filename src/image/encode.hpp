// Pixels -> the bytes of an image file.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/plane.hpp"
#include "image/pixels.hpp"

namespace recto {

// The format is bits_0_black, grey or rgb.
std::vector<uint8_t> encode_png(const PixelView& pixels);

// A TIFF in fax Group 4 compression. The format is bits_1_black.
std::vector<uint8_t> encode_g4_tiff(const PixelView& bits);
// The same, where pixels under 128 are black.
std::vector<uint8_t> encode_g4_tiff(const Plane& plane, Point resolution);

// A zlib stream. `level` runs from 1, the fastest, to 12.
std::vector<uint8_t> deflated(std::span<const uint8_t> bytes, int level);

}  // namespace recto
