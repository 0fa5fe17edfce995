// Numbers and marks in the headers of image files.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "image/errors.hpp"

namespace recto {

using Bytes = std::span<const uint8_t>;

inline bool holds(Bytes bytes, uint64_t offset, uint64_t count) {
  return offset <= bytes.size() && count <= bytes.size() - offset;
}

inline bool has_mark(Bytes bytes, uint64_t offset, std::string_view mark) {
  return holds(bytes, offset, mark.size()) &&
         std::memcmp(bytes.data() + offset, mark.data(), mark.size()) == 0;
}

// These three take a place past the end for a truncated file.
inline Bytes slice(Bytes bytes, uint64_t offset, uint64_t count) {
  if (!holds(bytes, offset, count)) throw truncated();
  return bytes.subspan(size_t(offset), size_t(count));
}

inline uint64_t big_endian(Bytes bytes, uint64_t offset, int size) {
  uint64_t value = 0;
  for (const uint8_t byte : slice(bytes, offset, size)) value = value << 8 | byte;
  return value;
}

inline uint64_t little_endian(Bytes bytes, uint64_t offset, int size) {
  const Bytes digits = slice(bytes, offset, size);
  uint64_t value = 0;
  for (int i = size - 1; i >= 0; --i) value = value << 8 | digits[i];
  return value;
}

}  // namespace recto
