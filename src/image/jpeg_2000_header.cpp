#include "image/jpeg_2000_header.hpp"

#include "image/compressed_page.hpp"
#include "image/row_sink.hpp"

namespace recto {
namespace {

// Pixels per metre: a fraction, and a power of ten.
double density(Bytes file, uint64_t fraction, uint64_t power) {
  const auto denominator = double(big_endian(file, fraction + 2, 2));
  double value = denominator > 0 ? double(big_endian(file, fraction, 2)) / denominator : 0;
  const auto exponent = int8_t(big_endian(file, power, 1));
  for (int i = 0; i < exponent; ++i) value *= 10;
  for (int i = 0; i > exponent; --i) value /= 10;
  return value;
}

// Returns where the codestream starts.
uint64_t read_boxes(Bytes file, Jpeg2000Header& header) {
  uint64_t at = 0;
  while (!has_mark(file, at, "\xff\x4f\xff\x51")) {
    const auto is = [&](std::string_view type) { return has_mark(file, at + 4, type); };
    const uint64_t short_length = big_endian(file, at, 4);
    const uint64_t length = short_length == 1 ? big_endian(file, at + 8, 8) : short_length;
    const uint64_t body = at + (short_length == 1 ? 16 : 8);
    if (!holds(file, at, length)) throw_truncated();
    header.remapped = header.remapped || is("pclr") || is("cdef");
    if (is("resc") || (is("resd") && header.resolution.x == 0)) {
      header.resolution = resolution_from(density(file, body + 4, body + 9),
                                          density(file, body, body + 8), metres_per_inch);
    }
    if (is("jp2c") || is("jp2h") || is("res ")) {
      at = body;
    } else if (length < 8) {
      throw_damaged("JPEG 2000", "it has no pixels");
    } else {
      at += length;
    }
  }
  return at;
}

}  // namespace

Jpeg2000Header read_jpeg_2000_header(Bytes file, const Limits& limits) {
  constexpr int most_channels = 5;
  constexpr int64_t least_tile_bytes = 14;  // In the file.
  constexpr int64_t bytes_a_tile = 16 << 10;

  Jpeg2000Header header;
  const uint64_t start = read_boxes(file, header);
  header.boxed = start > 0;
  // The codestream's own numbers, and not the boxes', decide what the codec allocates.
  const auto field = [&](uint64_t offset) { return int64_t(big_endian(file, start + offset, 4)); };
  header.channels = int(big_endian(file, start + 40, 2));
  if (header.channels < 1 || header.channels > most_channels) {
    throw_unsupported("a JPEG 2000 of " + std::to_string(header.channels) + " channels");
  }
  const int bytes_a_pixel = 4 * (header.channels + (header.remapped ? 4 : 1));
  header.size = checked_size(field(8) - field(16), field(12) - field(20), limits, bytes_a_pixel);

  const auto tiles_along = [&](uint64_t axis) {
    const int64_t side = field(24 + axis);
    const int64_t span = field(8 + axis) - field(32 + axis);
    if (side == 0 || span <= 0 || span / side > UINT16_MAX) {
      throw_damaged("JPEG 2000", "its tiles do not fit the image");
    }
    return (span + side - 1) / side;
  };
  header.tiles = tiles_along(0) * tiles_along(4);
  check_holds(file.size(), 1, header.tiles * least_tile_bytes);
  check_page_memory(limits, header.tiles * bytes_a_tile);
  return header;
}

std::optional<CompressedPage> stored_jpeg_2000(Bytes file, const Limits& limits) {
  const Jpeg2000Header header = read_jpeg_2000_header(file, limits);
  if (!header.boxed || (header.channels != 1 && header.channels != 3)) return std::nullopt;
  return CompressedPage{.compression = Compression::jpeg_2000,
                        .size = header.size,
                        .layout = {},
                        .data = FileBytes::borrow(file)};
}

}  // namespace recto
