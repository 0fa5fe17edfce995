// Numbers and marks in the headers of image files, and the errors for a bad file. Image adds its
// name.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "base/error.hpp"

namespace recto {

using Bytes = std::span<const uint8_t>;

inline Error truncated() {
  return {Status::bad_image, "the file ends in the middle of the image", "copy it again"};
}

inline Error damaged(const std::string& format, const std::string& detail) {
  return {Status::bad_image, "the " + format + " data is damaged (" + detail + ")",
          "copy or scan it again"};
}

inline Error unsupported(const std::string& kind) {
  return {Status::unsupported, kind + " cannot be read", "convert it to PNG"};
}

// How many bytes one byte can stand for.
constexpr int most_deflate_expansion = 1032;
constexpr int most_lzw_expansion = 4096;

// Keeps a header from making us allocate, or make up, more than its data can stand for.
inline void check_holds(uint64_t data_bytes, int most_expansion, int64_t promised) {
  if (uint64_t(promised / most_expansion) > data_bytes) throw truncated();
}

inline void check_any_file_may_have(size_t pages) {
  if (pages <= 1'000'000) return;
  throw Error(Status::limit, "it has more than a million pages, which no file may", "split it");
}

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
