// CRC-32, which tells damaged files and changed inputs.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <span>

namespace recto::train {

// Of `bytes`, following those whose checksum is `before`.
inline uint32_t checksum_of(std::span<const uint8_t> bytes, uint32_t before = 0) {
  return bytes.empty() ? before : uint32_t(crc32_z(before, bytes.data(), bytes.size()));
}

}  // namespace recto::train
