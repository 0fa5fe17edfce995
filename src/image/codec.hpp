// What the modules for libheif and libjxl offer. See base/module.hpp.
#pragma once

#include <functional>

#include "base/module.hpp"
#include "image/format.hpp"

namespace recto {

// A module cannot see the library's functions, so it reaches the sink through these.
struct CodecSink {
  const Deadline& deadline;
  std::function<void(int64_t width, int64_t height, int codec_bytes)> check_size{};
  std::function<void(PageHeader, const SampleLayout&, const uint8_t* top, ptrdiff_t stride)>
      deliver{};
  bool has_later_frames = false;
  std::vector<uint8_t> exif{};  // Set before deliver().
};

struct Codec {
  std::vector<uint64_t> (*find_images)(Bytes file);
  std::optional<Error> (*decode)(Bytes file, uint64_t place, CodecSink& sink);
};

RECTO_MODULE_ENTRY const Codec* recto_module_heif();
RECTO_MODULE_ENTRY const Codec* recto_module_jxl();

}  // namespace recto
