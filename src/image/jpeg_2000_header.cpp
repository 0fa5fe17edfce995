#include "image/jpeg_2000_header.hpp"

#include "image/compressed_page.hpp"
#include "image/row_sink.hpp"

namespace recto {
namespace {

constexpr int most_channels = 5;
constexpr std::string_view codestream_start = "\xff\x4f\xff\x51";

enum Marker : uint16_t {
  coding_style = 0xff52,
  channel_coding_style = 0xff53,
  start_of_tile_part = 0xff90,
  start_of_data = 0xff93,
  end_of_codestream = 0xffd9,
};

void check_channels(int count) {
  if (count >= 1 && count <= most_channels) return;
  throw unsupported("a JPEG 2000 of " + std::to_string(count) + " channels");
}

// Pixels per metre: a fraction, and a power of ten.
double density(Bytes file, uint64_t fraction, uint64_t power) {
  const auto denominator = double(big_endian(file, fraction + 2, 2));
  double value = denominator > 0 ? double(big_endian(file, fraction, 2)) / denominator : 0;
  const auto exponent = int8_t(big_endian(file, power, 1));
  for (int i = 0; i < exponent; ++i) value *= 10;
  for (int i = 0; i > exponent; --i) value /= 10;
  return value;
}

// A colour box has a colour space's number, 12 for CMYK, or an ICC profile. Some writers of CMYK
// leave the number at 0.
bool names_cmyk(Bytes file, uint64_t body) {
  if (big_endian(file, body, 1) != 1) return has_mark(file, body + 3 + 16, "CMYK");
  return big_endian(file, body + 3, 4) == 12 || big_endian(file, body + 3, 4) == 0;
}

// Returns where the codestream starts. Like the codec, it takes none that lies inside another box.
uint64_t read_boxes(Bytes file, Jpeg2000Header& header) {
  if (has_mark(file, 0, codestream_start)) return 0;
  for (uint64_t at = 0, next_outer = 0;;) {
    const auto is = [&](std::string_view type) { return has_mark(file, at + 4, type); };
    const uint64_t short_length = big_endian(file, at, 4);
    const uint64_t length = short_length == 1 ? big_endian(file, at + 8, 8) : short_length;
    const uint64_t body = at + (short_length == 1 ? 16 : 8);
    if (!holds(file, at, length)) throw truncated();
    if (at > next_outer) throw damaged("JPEG 2000", "its boxes overlap");
    if (at == next_outer) {
      if (is("jp2c") && has_mark(file, body, codestream_start)) return body;
      next_outer += length;
    }
    if (is("pclr")) check_channels(int(big_endian(file, body + 2, 1)));
    header.remapped = header.remapped || is("pclr") || is("cdef");
    if (is("colr")) header.cmyk = header.cmyk || names_cmyk(file, body);
    if (is("resc") || (is("resd") && header.resolution.x == 0)) {
      header.resolution = resolution_from(density(file, body + 4, body + 9),
                                          density(file, body, body + 8), metres_per_inch);
    }
    if (is("jp2h") || is("res ")) {
      at = body;
    } else if (length < 8) {
      throw damaged("JPEG 2000", "it has no pixels");
    } else {
      at += length;
    }
  }
}

// The codec's memory goes by the number of code blocks, and its time by that times the layers. A
// header of a few bytes can ask for a block for each sample, in 65,535 layers.
class Codestream {
 public:
  Codestream(Bytes bytes, const Jpeg2000Header& header)
      : bytes_(bytes), size_(header.size), has_tile_(size_t(header.tiles)) {
    uint64_t at = read_segments(2, start_of_tile_part);
    while (holds(bytes_, at, 12) && number(at, 2) == start_of_tile_part) {
      if (const uint64_t tile = number(at + 4, 2); tile < has_tile_.size()) has_tile_[tile] = true;
      const uint64_t length = number(at + 6, 4);  // 0 for all the rest.
      if (length != 12) read_segments(at + 12, start_of_data);
      at = length == 0 ? bytes_.size() : std::max(at + length, read_to_);
    }
    ends_well_ = !holds(bytes_, at, 2) || number(at, 2) == end_of_codestream;
  }

  [[nodiscard]] int64_t blocks_a_channel() const { return blocks_; }
  [[nodiscard]] int64_t layers() const { return layers_; }
  [[nodiscard]] bool is_whole() const {
    return ends_well_ && std::find(has_tile_.begin(), has_tile_.end(), false) == has_tile_.end();
  }

 private:
  [[nodiscard]] uint64_t number(uint64_t at, int size) const {
    return big_endian(bytes_, at, size);
  }

  // Returns where `last` stands.
  uint64_t read_segments(uint64_t at, Marker last) {
    // The codec searches inside any other segment, and might find a style there.
    constexpr std::string_view known =
        "\x50\x51\x52\x53\x55\x57\x58\x59\x5c\x5d\x5e\x5f\x60\x61\x63\x64\x74\x75\x77\x78";
    for (uint64_t marker = 0; (marker = number(at, 2)) != last; at += 2 + number(at + 2, 2)) {
      if (marker >> 8 != 0xff || known.find(char(marker)) == std::string_view::npos) {
        throw damaged("JPEG 2000", "a header has an unknown part");
      }
      if (marker == coding_style) {
        layers_ = std::max(layers_, int64_t(number(at + 6, 2)));
        read_style(at + 4, at + 9);
      }
      if (marker == channel_coding_style) read_style(at + 5, at + 6);
    }
    return read_to_ = at;
  }

  // Sides are given as powers of two. A block does not reach across precincts.
  void read_style(uint64_t flags, uint64_t sizes) {
    const int levels = std::min(int(number(sizes, 1)), 32);
    const bool has_precincts = (number(flags, 1) & 1) != 0;
    int64_t blocks = 0;
    for (int level = 0; level <= levels; ++level) {
      const int precinct = has_precincts ? int(number(sizes + 5 + level, 1)) : 0xff;
      const auto block_side = [&](uint64_t at, int precinct_side) {
        return std::min(int(number(at, 1)) + 2, std::max(precinct_side - int(level > 0), 0));
      };
      const int shift = 2 * (levels - level) + block_side(sizes + 1, precinct & 15) +
                        block_side(sizes + 2, precinct >> 4);
      blocks += int64_t{size_.x} * size_.y >> std::min(shift, 62);
    }
    blocks_ = std::max(blocks_, blocks);
  }

  Bytes bytes_;
  Point size_;
  std::vector<bool> has_tile_;
  uint64_t read_to_ = 0;
  int64_t blocks_ = 1;
  int64_t layers_ = 1;
  bool ends_well_ = false;
};

}  // namespace

Jpeg2000Header read_jpeg_2000_header(Bytes file, const Limits& limits) {
  constexpr int64_t least_tile_bytes = 14;  // In the file.
  constexpr int64_t bytes_a_tile = 16 << 10;
  constexpr int64_t bytes_a_block = 640;

  Jpeg2000Header header;
  const uint64_t start = read_boxes(file, header);
  header.boxed = start > 0;
  // The codestream's own numbers, and not the boxes', decide what the codec allocates.
  const auto field = [&](uint64_t offset) { return int64_t(big_endian(file, start + offset, 4)); };
  header.channels = int(big_endian(file, start + 40, 2));
  check_channels(header.channels);
  const int bytes_a_pixel = 4 * (header.channels + (header.remapped ? 4 : 1));
  header.size = checked_size(field(8) - field(16), field(12) - field(20), limits, bytes_a_pixel);

  const auto tiles_along = [&](uint64_t axis) {
    const int64_t side = field(24 + axis);
    const int64_t span = field(8 + axis) - field(32 + axis);
    if (side == 0 || span <= 0 || span / side > UINT16_MAX) {
      throw damaged("JPEG 2000", "its tiles do not fit the image");
    }
    return (span + side - 1) / side;
  };
  header.tiles = tiles_along(0) * tiles_along(4);
  check_holds(file.size(), 1, header.tiles * least_tile_bytes);

  const Codestream stream(file.subspan(size_t(start)), header);
  const int64_t pixels = int64_t{header.size.x} * header.size.y;
  if (stream.blocks_a_channel() * stream.layers() > pixels / 4 + 10'000) {
    throw unsupported("a JPEG 2000 with such small blocks or so many layers");
  }
  check_page_memory(limits, pixels * bytes_a_pixel + header.tiles * bytes_a_tile +
                                stream.blocks_a_channel() * header.channels * bytes_a_block);
  header.whole = stream.is_whole();
  return header;
}

std::optional<CompressedPage> stored_jpeg_2000(const InputFile& file, uint64_t /*place*/,
                                               const Limits& limits) {
  const FileBytes data = file.all();
  const Jpeg2000Header header = read_jpeg_2000_header(data.bytes(), limits);
  if (!header.boxed || (header.channels != 1 && header.channels != 3)) return std::nullopt;
  return CompressedPage{
      .compression = Compression::jpeg_2000, .size = header.size, .layout = {}, .data = data};
}

}  // namespace recto
