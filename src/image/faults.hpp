// What the readers say about a bad file. Image adds the file's name.
#pragma once

#include <cstdint>
#include <string>

#include "base/error.hpp"

namespace recto {

[[noreturn]] inline void throw_truncated() {
  throw Error(Status::bad_image, "the file ends in the middle of the image; copy it again");
}

[[noreturn]] inline void throw_damaged(const std::string& format, const std::string& detail) {
  throw Error(Status::bad_image,
              "the " + format + " data is damaged (" + detail + "); copy or scan it again");
}

// How many bytes one byte can stand for.
constexpr int most_deflate_expansion = 1032;
constexpr int most_lzw_expansion = 4096;

// Keeps a header from making us allocate, or make up, more than its data can stand for.
inline void check_holds(uint64_t data_bytes, int most_expansion, int64_t promised) {
  if (uint64_t(promised / most_expansion) > data_bytes) throw_truncated();
}

inline void check_any_file_may_have(size_t pages) {
  constexpr size_t most = 1'000'000;
  if (pages <= most) return;
  throw Error(Status::limit, "it has more pages than the " + std::to_string(most) +
                                 " that any file may have; split it");
}

[[noreturn]] inline void throw_unsupported(const std::string& kind) {
  throw Error(Status::unsupported, kind + " cannot be read; convert it to PNG");
}

// For Raster::damage.
inline std::string damage_note(const std::string& detail) {
  return "part of the image is damaged (" + detail +
         "), so text may be missing; copy or scan it again";
}

}  // namespace recto
