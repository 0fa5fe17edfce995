// What the chunks of a PNG file say.
#pragma once

#include <vector>

#include "image/bytes.hpp"
#include "image/row_sink.hpp"
#include "image/samples.hpp"

namespace recto {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

struct PngChunks {
  PageHeader header;  // All but the format.
  SampleLayout layout;
  bool interlaced = false;
  std::vector<Bytes> data;  // Together, one zlib stream.

  [[nodiscard]] std::vector<uint8_t> joined_data() const;
};

PngChunks read_png_chunks(Bytes file, const Limits& limits);

}  // namespace recto
