// What the readers say about a bad file. Image adds the file's name.
#pragma once

#include <cstdint>
#include <string>

#include "base/error.hpp"

namespace recto {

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

}  // namespace recto
