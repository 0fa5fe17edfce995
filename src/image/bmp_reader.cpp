// Windows bitmaps. Leptonica refuses the run-length and bit-field kinds that programs often save.
#include <algorithm>
#include <bit>
#include <vector>

#include "base/plane.hpp"
#include "image/readers.hpp"
#include "image/samples.hpp"

namespace recto {
namespace {

enum Scheme : uint8_t { none, runs_of_8, runs_of_4, bit_fields, alpha_bit_fields = 6 };

constexpr uint64_t info_start = 14;
constexpr uint64_t os2_info_size = 12;
constexpr uint64_t windows_info_size = 40;

struct Bitmap {
  Bytes file;
  uint64_t info_size = 0;
  uint64_t pixels_start = 0;
  uint64_t compression = none;
  int bits = 0;
  bool top_down = false;
  PageHeader header;

  [[nodiscard]] const uint8_t* row(int y) const {
    const uint64_t used = (uint64_t(header.size.x) * bits + 7) / 8;
    const uint64_t stored = top_down ? y : header.size.y - 1 - y;
    return slice(file, pixels_start + stored * ((used + 3) / 4 * 4), used).data();
  }
};

Bitmap read_headers(Bytes file, const Limits& limits) {
  const auto word = [&](uint64_t offset) {
    return int64_t{int32_t(little_endian(file, offset, 4))};
  };
  const auto half = [&](uint64_t offset) { return int(little_endian(file, offset, 2)); };
  Bitmap bitmap;
  bitmap.file = file;
  bitmap.pixels_start = little_endian(file, 10, 4);
  bitmap.info_size = little_endian(file, info_start, 4);
  if (bitmap.info_size == os2_info_size) {
    bitmap.header.size = checked_size(half(18), half(20), limits);
    bitmap.bits = half(24);
    return bitmap;
  }
  bitmap.top_down = word(22) < 0;
  bitmap.header.size = checked_size(word(18), bitmap.top_down ? -word(22) : word(22), limits);
  bitmap.bits = half(28);
  bitmap.compression = little_endian(file, 30, 4);
  bitmap.header.resolution = resolution_from(double(word(38)), double(word(42)), metres_per_inch);
  return bitmap;
}

std::vector<Rgba> read_palette(const Bitmap& bitmap) {
  const uint64_t entry_size = bitmap.info_size == os2_info_size ? 3 : 4;
  std::vector<Rgba> palette;
  for (uint64_t at = info_start + bitmap.info_size;
       at + entry_size <= bitmap.pixels_start && palette.size() < 256; at += entry_size) {
    const Bytes colour = slice(bitmap.file, at, 3);
    palette.push_back({colour[2], colour[1], colour[0], 255});
  }
  if (palette.empty()) throw_damaged("BMP", "it has no palette");
  return palette;
}

// The palette index of each pixel, with the rows from the bottom up.
Plane expand_runs(const Bitmap& bitmap, const Deadline& deadline) {
  enum Escape : uint8_t { end_of_row, end_of_image, jump };
  Plane indices(bitmap.header.size.x, bitmap.header.size.y, 0);
  const bool halves = bitmap.compression == runs_of_4;
  Point at;
  const auto put = [&](uint8_t byte, int nth) {
    if (at.x >= indices.width()) return;
    indices.row(at.y)[at.x++] = halves ? (byte >> (nth % 2 == 0 ? 4 : 0) & 15) : byte;
  };
  for (uint64_t next = bitmap.pixels_start; at.y < indices.height();) {
    const Bytes code = slice(bitmap.file, next, 2);
    next += 2;
    if (code[0] != 0) {
      for (int i = 0; i < code[0]; ++i) put(code[1], i);
    } else if (code[1] == end_of_row) {
      deadline.check();
      at = {0, at.y + 1};
    } else if (code[1] == end_of_image) {
      break;
    } else if (code[1] == jump) {
      const Bytes by = slice(bitmap.file, next, 2);
      next += 2;
      at = {std::min(at.x + by[0], indices.width()), at.y + by[1]};
    } else {
      const Bytes literal = slice(bitmap.file, next, halves ? (code[1] + 1) / 2 : code[1]);
      next += (literal.size() + 1) / 2 * 2;
      for (int i = 0; i < code[1]; ++i) put(literal[halves ? i / 2 : i], i);
    }
  }
  return indices;
}

void read_indexed(Bitmap bitmap, RowSink& sink) {
  const Point size = bitmap.header.size;
  const Plane runs = bitmap.compression == none ? Plane() : expand_runs(bitmap, sink.deadline());
  SampleLayout layout;
  layout.model = ColourModel::palette;
  layout.bits = runs.empty() ? bitmap.bits : 8;
  layout.palette = read_palette(bitmap);
  SampleConverter converter(layout, size.x);
  bitmap.header.format = converter.format();
  sink.start(bitmap.header);
  for (int y = 0; y < size.y; ++y) {
    sink.add(converter.convert(runs.empty() ? bitmap.row(y) : runs.row(size.y - 1 - y)));
  }
}

// The bits of red, green, blue and alpha in a pixel.
std::array<uint32_t, 4> masks_of(const Bitmap& bitmap) {
  if (bitmap.compression == none) {
    if (bitmap.bits == 16) return {0x7c00, 0x3e0, 0x1f, 0};
    return {0xff0000, 0xff00, 0xff, 0};
  }
  const bool has_alpha =
      bitmap.info_size >= windows_info_size + 16 || bitmap.compression == alpha_bit_fields;
  std::array<uint32_t, 4> masks{};
  for (uint64_t c = 0; c < (has_alpha ? 4U : 3U); ++c) {
    masks[c] = uint32_t(little_endian(bitmap.file, info_start + windows_info_size + 4 * c, 4));
  }
  return masks;
}

uint32_t pixel_at(const uint8_t* row, size_t x, int bits) {
  const uint8_t* const bytes = row + x * (bits / 8);
  const uint32_t low = bytes[0] | bytes[1] << 8;
  return bits == 16 ? low : low | uint32_t(bytes[2] | bytes[3] << 8) << 16;
}

bool any_pixel_has(const Bitmap& bitmap, uint32_t mask, const Deadline& deadline) {
  for (int y = 0; mask != 0 && y < bitmap.header.size.y; ++y) {
    deadline.check();
    const uint8_t* const row = bitmap.row(y);
    for (int x = 0; x < bitmap.header.size.x; ++x) {
      if ((pixel_at(row, x, bitmap.bits) & mask) != 0) return true;
    }
  }
  return false;
}

uint8_t channel_of(uint32_t pixel, uint32_t mask) {
  if (mask == 0) return 255;
  const int shift = std::countr_zero(mask);
  const uint64_t value = (pixel & mask) >> shift;
  const uint32_t full = mask >> shift;
  return uint8_t(full == 255 ? value : (value * 255 + full / 2) / full);
}

void read_masked(Bitmap bitmap, RowSink& sink) {
  std::array<uint32_t, 4> masks = masks_of(bitmap);
  // Many programs declare an alpha channel and leave it at zero.
  if (!any_pixel_has(bitmap, masks[3], sink.deadline())) masks[3] = 0;
  bitmap.header.format = PixelFormat::rgba;
  sink.start(bitmap.header);
  std::vector<uint8_t> converted(size_t(bitmap.header.size.x) * 4);
  for (int y = 0; y < bitmap.header.size.y; ++y) {
    const uint8_t* const row = bitmap.row(y);
    for (size_t i = 0; i < converted.size(); i += 4) {
      const uint32_t pixel = pixel_at(row, i / 4, bitmap.bits);
      for (size_t c = 0; c < 4; ++c) converted[i + c] = channel_of(pixel, masks[c]);
    }
    sink.add(converted.data());
  }
}

}  // namespace

void read_bmp(Bytes file, RowSink& sink) {
  Bitmap bitmap = read_headers(file, sink.limits());
  const uint64_t compression = bitmap.compression;
  const int bits = bitmap.bits;
  if (compression != runs_of_8 && compression != runs_of_4 && bits <= 32) {
    check_holds(file.size(), 8, int64_t{bitmap.header.size.x} * bitmap.header.size.y * bits);
  }
  if ((bits == 1 || bits == 2 || bits == 4 || bits == 8) && compression <= runs_of_4) {
    read_indexed(bitmap, sink);
  } else if (bits == 24 && (compression == none || compression == bit_fields)) {
    bitmap.header.format = PixelFormat::bgr;
    sink.start(bitmap.header);
    for (int y = 0; y < bitmap.header.size.y; ++y) sink.add(bitmap.row(y));
  } else if ((bits == 16 || bits == 32) && (compression == none || compression == bit_fields ||
                                            compression == alpha_bit_fields)) {
    read_masked(bitmap, sink);
  } else {
    throw_unsupported("a " + std::to_string(bits) + "-bit BMP with compression scheme " +
                      std::to_string(compression));
  }
}

}  // namespace recto
