// Windows bitmaps. Leptonica refuses run lengths, bit fields and 16 bits, which programs save by
// default, and code that reads those reads the plain kinds too.
#include <bit>
#include <utility>

#include "base/plane.hpp"
#include "image/format.hpp"

namespace recto {
namespace {

enum Scheme : uint8_t { none, runs_of_8, runs_of_4, bit_fields, alpha_bit_fields = 6 };

constexpr uint64_t info_start = 14;
constexpr uint64_t os2_info_size = 12;
constexpr uint64_t windows_info_size = 40;

struct Bitmap {
  Bitmap(Bytes bytes, const Limits& limits) : file(bytes) {
    const bool os2 = info_size == os2_info_size;
    const int64_t height = os2 ? half(20) : word(22);
    top_down = height < 0;
    header.size = checked_size(os2 ? half(18) : word(18), std::abs(height), limits);
    bits = half(os2 ? 24 : 28);
    if (os2) return;
    scheme = uint32_t(word(30));
    header.resolution = resolution_from(word(38), word(42), metres_per_inch);
  }

  [[nodiscard]] int32_t word(uint64_t at) const { return int32_t(little_endian(file, at, 4)); }
  [[nodiscard]] int half(uint64_t at) const { return int(little_endian(file, at, 2)); }

  [[nodiscard]] Bytes row(int y) const {
    const uint64_t used = (uint64_t(header.size.x) * bits + 7) / 8;
    const uint64_t stored = top_down ? y : header.size.y - 1 - y;
    return slice(file, pixels_start + stored * ((used + 3) / 4 * 4), used);
  }

  Bytes file;
  uint64_t pixels_start = uint32_t(word(10));
  uint64_t info_size = uint32_t(word(info_start));
  uint32_t scheme = none;
  int bits = 0;
  bool top_down = false;
  PageHeader header;
};

SampleLayout indexed_layout(const Bitmap& bitmap, int bits) {
  const uint64_t entry_size = bitmap.info_size == os2_info_size ? 3 : 4;
  SampleLayout layout{.model = ColourModel::palette, .bits = bits};
  for (uint64_t at = info_start + bitmap.info_size;
       at + entry_size <= bitmap.pixels_start && layout.palette.size() < 256; at += entry_size) {
    const Bytes colour = slice(bitmap.file, at, 3);
    layout.palette.push_back({colour[2], colour[1], colour[0], 255});
  }
  if (layout.palette.empty()) throw damaged("BMP", "it has no palette");
  return layout;
}

void read_runs(const Bitmap& bitmap, RowSink& sink) {
  enum Escape : uint8_t { end_of_row, end_of_image, jump };
  Plane indices(bitmap.header.size.x, bitmap.header.size.y, 0);
  const bool halves = bitmap.scheme == runs_of_4;
  Point at;
  const auto put = [&](uint8_t byte, int nth) {
    if (at.x >= indices.width()) return;
    indices.row(at.y)[at.x++] = halves ? (byte >> (nth % 2 == 0 ? 4 : 0) & 15) : byte;
  };
  for (uint64_t next = bitmap.pixels_start; at.y < indices.height();) {
    const Bytes code = slice(bitmap.file, std::exchange(next, next + 2), 2);
    if (code[0] != 0) {
      for (int i = 0; i < code[0]; ++i) put(code[1], i);
    } else if (code[1] == end_of_row) {
      sink.deadline().check();
      at = {0, at.y + 1};
    } else if (code[1] == end_of_image) {
      break;
    } else if (code[1] == jump) {
      const Bytes by = slice(bitmap.file, std::exchange(next, next + 2), 2);
      at = {std::min(at.x + by[0], indices.width()), at.y + by[1]};
    } else {
      const Bytes literal = slice(bitmap.file, next, halves ? (code[1] + 1) / 2 : code[1]);
      next += (literal.size() + 1) / 2 * 2;
      for (int i = 0; i < code[1]; ++i) put(literal[halves ? i / 2 : i], i);
    }
  }
  sink.start(bitmap.header, indexed_layout(bitmap, 8));
  sink.add_all(indices.row(indices.height() - 1), -indices.stride());
}

uint8_t channel_of(uint64_t pixel, uint32_t mask) {
  if (mask == 0) return 255;
  const uint64_t value = (pixel & mask) >> std::countr_zero(mask);
  const uint32_t full = mask >> std::countr_zero(mask);
  return uint8_t(full == 255 ? value : (value * 255 + full / 2) / full);
}

void read_bit_fields(const Bitmap& bitmap, RowSink& sink) {
  const auto [width, height] = bitmap.header.size;
  const auto pixel_at = [bytes = bitmap.bits / 8](Bytes row, int x) {
    return little_endian(row, uint64_t(x) * bytes, bytes);
  };
  std::array<uint32_t, 4> masks = {0xff0000, 0xff00, 0xff, 0};  // Red, green, blue and alpha.
  if (bitmap.bits == 16) masks = {0x7c00, 0x3e0, 0x1f, 0};
  const bool has_alpha =
      bitmap.info_size >= windows_info_size + 16 || bitmap.scheme == alpha_bit_fields;
  for (uint64_t c = 0; bitmap.scheme != none && c < (has_alpha ? 4U : 3U); ++c) {
    masks[c] = uint32_t(bitmap.word(info_start + windows_info_size + 4 * c));
  }
  // Many programs declare an alpha channel and leave it at zero.
  uint64_t any_pixel = 0;
  for (int y = 0; y < height && masks[3] != 0 && (any_pixel & masks[3]) == 0; ++y) {
    sink.deadline().check();
    for (int x = 0; x < width; ++x) any_pixel |= pixel_at(bitmap.row(y), x);
  }
  if ((any_pixel & masks[3]) == 0) masks[3] = 0;

  sink.start(bitmap.header, plain_layout(4));
  std::vector<Rgba> row(width);
  for (int y = 0; y < height; ++y) {
    const Bytes stored = bitmap.row(y);
    for (int x = 0; x < width; ++x) {
      const uint64_t pixel = pixel_at(stored, x);
      for (size_t c = 0; c < 4; ++c) row[x][c] = channel_of(pixel, masks[c]);
    }
    sink.add(reinterpret_cast<const uint8_t*>(row.data()));
  }
}

}  // namespace

void read_bmp(Bytes file, RowSink& sink) {
  const Bitmap bitmap(file, sink.limits());
  const int bits = bitmap.bits;
  const bool indexed = bits == 1 || bits == 2 || bits == 4 || bits == 8;
  const bool masked = bitmap.scheme == bit_fields || bitmap.scheme == alpha_bit_fields;
  if (indexed && (bitmap.scheme == runs_of_8 || bitmap.scheme == runs_of_4)) {
    return read_runs(bitmap, sink);
  }
  if (!(indexed || bits == 16 || bits == 24 || bits == 32) ||
      (bitmap.scheme != none && (indexed || !masked))) {
    throw unsupported("a " + std::to_string(bits) + "-bit BMP with compression scheme " +
                      std::to_string(bitmap.scheme));
  }
  check_holds(file.size(), 8, int64_t{bitmap.header.size.x} * bitmap.header.size.y * bits);
  if (bits == 16 || bits == 32) return read_bit_fields(bitmap, sink);
  sink.start(bitmap.header, indexed ? indexed_layout(bitmap, bits)
                                    : SampleLayout{ColourModel::bgr, Alpha::none, 3});
  for (int y = 0; y < bitmap.header.size.y; ++y) sink.add(bitmap.row(y).data());
}

}  // namespace recto
