// CRC-32, which detects damaged files and changed inputs.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <span>
#include <string>

#include "base/plane.hpp"

namespace recto::train {

// Of `bytes`, following those whose checksum is `before`.
inline uint32_t checksum_of(std::span<const uint8_t> bytes, uint32_t before = 0) {
  return bytes.empty() ? before : uint32_t(crc32_z(before, bytes.data(), bytes.size()));
}

inline uint32_t checksum_of(const Plane& pixels, const std::string& text, uint32_t before = 0) {
  for (int y = 0; y < pixels.height(); ++y) {
    before = checksum_of({pixels.row(y), size_t(pixels.width())}, before);
  }
  return checksum_of({reinterpret_cast<const uint8_t*>(text.c_str()), text.size() + 1}, before);
}

}  // namespace recto::train
