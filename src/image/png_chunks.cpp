#include "image/png_chunks.hpp"

#include <libdeflate.h>

#include <bit>

#include "image/tiff_structure.hpp"

namespace recto {
namespace {

void read_header(Bytes chunk, const Limits& limits, PngChunks& png) {
  constexpr unsigned uses_palette = 1;
  constexpr unsigned uses_colour = 2;
  constexpr unsigned uses_alpha = 4;
  if (chunk.size() != 13) throw_damaged("PNG", "its header has the wrong size");
  const unsigned bits = chunk[8];
  const unsigned type = chunk[9];
  const bool indexed = type == (uses_palette | uses_colour);
  const bool known_type = indexed || (type & ~(uses_colour | uses_alpha)) == 0;
  const bool known_depth = std::has_single_bit(bits) && bits <= (indexed ? 8U : 16U) &&
                           (bits >= 8 || indexed || type == 0);
  if (!known_type || !known_depth || chunk[10] != 0 || chunk[11] != 0 || chunk[12] > 1) {
    throw_damaged("PNG", "its header names no known kind of pixel");
  }
  SampleLayout& layout = png.layout;
  layout.bits = int(bits);
  if ((type & uses_colour) != 0) layout.model = indexed ? ColourModel::palette : ColourModel::rgb;
  if ((type & uses_alpha) != 0) layout.alpha = Alpha::straight;
  layout.channels = colour_channels(layout.model) + int(layout.alpha != Alpha::none);
  png.interlaced = chunk[12] == 1;
  // The even rows of an interlaced image wait for the odd ones.
  const int kept_bytes = png.interlaced ? int(layout.row_bytes(1) + 1) / 2 : 0;
  png.header.size = checked_size(int64_t(big_endian(chunk, 0, 4)), int64_t(big_endian(chunk, 4, 4)),
                                 limits, kept_bytes);
}

void read_transparency(Bytes chunk, SampleLayout& layout) {
  if (layout.model == ColourModel::palette) {
    for (size_t i = 0; i < chunk.size() && i < layout.palette.size(); ++i) {
      layout.palette[i][3] = chunk[i];
    }
  } else if (layout.alpha == Alpha::none && chunk.size() == size_t(layout.channels) * 2) {
    auto& colour = layout.transparent_colour.emplace();
    for (size_t i = 0; i < chunk.size(); i += 2) colour[i / 2] = uint16_t(big_endian(chunk, i, 2));
  }
}

void read_chunk(Bytes type, Bytes chunk, PngChunks& png) {
  if (has_mark(type, 0, "IDAT")) {
    if (!chunk.empty()) png.data.push_back(chunk);
  } else if (has_mark(type, 0, "PLTE")) {
    png.layout.palette.clear();
    for (size_t i = 0; i + 3 <= chunk.size() && png.layout.palette.size() < 256; i += 3) {
      png.layout.palette.push_back({chunk[i], chunk[i + 1], chunk[i + 2], 255});
    }
  } else if (has_mark(type, 0, "tRNS")) {
    read_transparency(chunk, png.layout);
  } else if (has_mark(type, 0, "pHYs") && chunk.size() == 9 && chunk[8] == 1) {
    png.header.resolution = resolution_from(double(big_endian(chunk, 0, 4)),
                                            double(big_endian(chunk, 4, 4)), metres_per_inch);
  } else if (has_mark(type, 0, "eXIf")) {
    apply_exif(chunk, png.header);
  }
}

}  // namespace

std::vector<uint8_t> PngChunks::joined_data() const {
  size_t size = 0;
  for (const Bytes piece : data) size += piece.size();
  std::vector<uint8_t> joined;
  joined.reserve(size);
  for (const Bytes piece : data) joined.insert(joined.end(), piece.begin(), piece.end());
  return joined;
}

PngChunks read_png_chunks(Bytes file, const Limits& limits) {
  constexpr uint64_t framing = 12;  // Length, type and checksum.
  constexpr uint8_t optional_bit = 0x20;
  PngChunks png;
  // A file that lacks only its end mark is whole. If it lacks more, the pixels will run out.
  for (uint64_t at = png_signature.size(); png.data.empty() || holds(file, at, framing);) {
    const uint64_t length = big_endian(file, at, 4);
    const Bytes type = slice(file, at + 4, 4);
    if (has_mark(type, 0, "IEND")) break;
    const Bytes chunk = slice(file, at + 8, length);
    const bool intact =
        libdeflate_crc32(0, type.data(), 4 + chunk.size()) == big_endian(file, at + 8 + length, 4);
    if (!intact && (type[0] & optional_bit) == 0) throw_damaged("PNG", "a checksum is wrong");

    if (at == png_signature.size()) {
      if (has_mark(type, 0, "CgBI")) throw_unsupported("a PNG in Apple's format for apps");
      if (!has_mark(type, 0, "IHDR")) throw_damaged("PNG", "it has no header");
      read_header(chunk, limits, png);
    } else if (intact) {
      read_chunk(type, chunk, png);
    }
    at += framing + length;
  }
  if (png.data.empty()) throw_damaged("PNG", "it has no pixels");
  const auto [width, height] = png.header.size;
  check_holds(file.size(), most_deflate_expansion, png.layout.row_bytes(width) * height);
  if (png.layout.model == ColourModel::palette && png.layout.palette.empty()) {
    throw_damaged("PNG", "it has no palette");
  }
  return png;
}

}  // namespace recto
