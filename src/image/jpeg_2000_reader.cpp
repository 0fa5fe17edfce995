// OpenJPEG, asked for a band or a tile at a time so that it can be stopped.
#include <openjpeg.h>

#include "image/format.hpp"

namespace recto {
namespace {

// What the file says before its pixels. It is checked without the codec, which allocates by it.
struct Header {
  bool boxed = false;     // In a JP2 file, and not a bare codestream.
  bool remapped = false;  // The file has a palette, or puts its channels in another order.
  bool whole = false;     // It has every tile. The codec makes up those that are missing.
  bool cmyk = false;
  Point size;
  Point resolution;
  int channels = 0;
  int64_t tiles = 0;
  int64_t blocks = 1;  // Code blocks of one channel.
  int64_t layers = 1;
};

constexpr int most_channels = 5;
constexpr std::string_view codestream_start = "\xff\x4f\xff\x51";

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
uint64_t read_boxes(Bytes file, Header& header) {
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
void read_coding_style(Bytes stream, uint64_t flags, uint64_t sizes, Header& header) {
  const auto byte = [&](uint64_t at) { return int(big_endian(stream, at, 1)); };
  const int levels = std::min(byte(sizes), 32);
  int64_t blocks = 0;
  for (int level = 0; level <= levels; ++level) {
    // Sides are given as powers of two. A block does not reach across precincts.
    const int precinct = (byte(flags) & 1) != 0 ? byte(sizes + 5 + level) : 0xff;
    const auto side = [&](uint64_t at, int precinct_side) {
      return std::min(byte(at) + 2, std::max(precinct_side - int(level > 0), 0));
    };
    const int shift =
        2 * (levels - level) + side(sizes + 1, precinct & 15) + side(sizes + 2, precinct >> 4);
    blocks += int64_t{header.size.x} * header.size.y >> std::min(shift, 62);
  }
  header.blocks = std::max(header.blocks, blocks);
}

// The markers have the standard's names.
void read_codestream(Bytes stream, Header& header) {
  enum Marker : uint16_t { cod = 0xff52, coc = 0xff53, sot = 0xff90, sod = 0xff93, eoc = 0xffd9 };
  const auto number = [&](uint64_t at, int size) { return big_endian(stream, at, size); };
  const auto read_segments = [&](uint64_t at, Marker last) {
    // The codec searches inside any other segment, and might find a style there.
    constexpr std::string_view known =
        "\x50\x51\x52\x53\x55\x57\x58\x59\x5c\x5d\x5e\x5f\x60\x61\x63\x64\x74\x75\x77\x78";
    for (uint64_t marker = 0; (marker = number(at, 2)) != last; at += 2 + number(at + 2, 2)) {
      if (marker >> 8 != 0xff || known.find(char(marker)) == std::string_view::npos) {
        throw damaged("JPEG 2000", "a header has an unknown part");
      }
      if (marker == cod) header.layers = std::max(header.layers, int64_t(number(at + 6, 2)));
      if (marker == cod) read_coding_style(stream, at + 4, at + 9, header);
      if (marker == coc) read_coding_style(stream, at + 5, at + 6, header);
    }
    return at;
  };
  std::vector<bool> has_tile(size_t(header.tiles));
  uint64_t at = read_segments(2, sot);
  while (holds(stream, at, 12) && number(at, 2) == sot) {
    if (const uint64_t tile = number(at + 4, 2); tile < has_tile.size()) has_tile[tile] = true;
    const uint64_t length = number(at + 6, 4);  // 0 for all the rest.
    const uint64_t data = length != 12 ? read_segments(at + 12, sod) : at;
    at = length == 0 ? stream.size() : std::max(at + length, data);
  }
  header.whole = (!holds(stream, at, 2) || number(at, 2) == eoc) &&
                 std::find(has_tile.begin(), has_tile.end(), false) == has_tile.end();
}

Header read_header(Bytes file, const Limits& limits) {
  constexpr int64_t least_tile_bytes = 14;  // In the file.
  constexpr int64_t bytes_a_tile = 16 << 10;
  constexpr int64_t bytes_a_block = 640;

  Header header;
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

  read_codestream(file.subspan(size_t(start)), header);
  const int64_t pixels = int64_t{header.size.x} * header.size.y;
  if (header.blocks * header.layers > pixels / 4 + 10'000) {
    throw unsupported("a JPEG 2000 with such small blocks or so many layers");
  }
  check_page_memory(limits, pixels * bytes_a_pixel + header.tiles * bytes_a_tile +
                                header.blocks * header.channels * bytes_a_block);
  return header;
}

// It prints nothing unless it is given handlers.
class Decoder {
 public:
  Decoder(Bytes file, bool boxed, const Deadline& deadline)
      : file_(FileBytes::borrow(file)),
        deadline_(deadline),
        stream_(opj_stream_create(buffer_bytes, OPJ_TRUE), opj_stream_destroy),
        codec_(opj_create_decompress(boxed ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K), opj_destroy_codec) {
    if (!stream_ || !codec_) throw std::bad_alloc();
    opj_stream_set_user_data(stream_.get(), this, nullptr);
    opj_stream_set_user_data_length(stream_.get(), file.size());
    opj_stream_set_read_function(stream_.get(), on_read);
    opj_stream_set_skip_function(stream_.get(), [](OPJ_OFF_T count, void* self) {
      static_cast<Decoder*>(self)->at_ += uint64_t(count);
      return count;
    });
    opj_stream_set_seek_function(stream_.get(), [](OPJ_OFF_T place, void* self) {
      static_cast<Decoder*>(self)->at_ = uint64_t(place);
      return OPJ_TRUE;
    });
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    check(opj_setup_decoder(codec_.get(), &parameters));
    opj_image_t* image = nullptr;
    const OPJ_BOOL understood = opj_read_header(stream_.get(), codec_.get(), &image);
    image_.reset(image);
    check(understood);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // After decode(), the part that was asked for.
  [[nodiscard]] const opj_image_t& image() const { return *image_; }

  void decode(const Box& area) {
    check(opj_set_decode_area(codec_.get(), image_.get(), area.left, area.top, area.right,
                              area.bottom));
    check(opj_decode(codec_.get(), stream_.get(), image_.get()));
  }

 private:
  static constexpr size_t buffer_bytes = 1024;  // Under a tile's, so that each must be asked for.

  void check(OPJ_BOOL succeeded) const {
    deadline_.check();
    if (succeeded == OPJ_FALSE) throw damaged("JPEG 2000", "it does not decompress");
  }

  static OPJ_SIZE_T on_read(void* to, OPJ_SIZE_T count, void* self) {
    auto& codec = *static_cast<Decoder*>(self);
    count = codec.file_.read(codec.at_, {static_cast<uint8_t*>(to), count});
    codec.at_ += count;
    return count == 0 || codec.deadline_.has_stopped() ? OPJ_SIZE_T(-1) : count;
  }

  InputFile file_;
  uint64_t at_ = 0;
  const Deadline& deadline_;
  std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)> stream_;
  std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec_;
  std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)> image_{nullptr, opj_image_destroy};
};

SampleLayout layout_of(const opj_image_t& image, bool cmyk) {
  SampleLayout layout = plain_layout(int(image.numcomps), image.comps[0].prec > 8 ? 16 : 8);
  // A bare codestream does not name its colours, but only chroma is stored at a smaller size.
  if (layout.channels >= 3 &&
      (image.color_space == OPJ_CLRSPC_SYCC || image.comps[1].dx > image.comps[0].dx)) {
    layout.model = ColourModel::ycbcr;
  } else if (layout.channels >= 4 && cmyk && image.comps[3].alpha == 0) {
    layout.model = ColourModel::cmyk;
  }
  layout.alpha = layout.channels > colour_channels(layout.model) ? Alpha::straight : Alpha::none;
  return layout;
}

// Puts row `y` of one channel in every `step`th place of `row`, as samples of `bits`.
void spread(const opj_image_comp_t& channel, int y, int bits, size_t step, std::span<uint8_t> row) {
  constexpr OPJ_UINT32 most_bits = 31;
  if (channel.data == nullptr || channel.w == 0 || channel.h == 0 || channel.prec == 0 ||
      channel.prec > most_bits) {
    throw damaged("JPEG 2000", "a channel is missing");
  }
  const int64_t full = (int64_t{1} << channel.prec) - 1;
  const int64_t bias = channel.sgnd != 0 ? full / 2 + 1 : 0;
  const OPJ_INT32* const samples =
      channel.data + size_t{std::min(OPJ_UINT32(y) / channel.dy, channel.h - 1)} * channel.w;
  for (OPJ_UINT32 x = 0; x * step < row.size(); ++x) {
    const OPJ_INT32 sample = samples[std::min(channel.dx == 1 ? x : x / channel.dx, channel.w - 1)];
    int64_t level = std::clamp<int64_t>(sample + bias, 0, full);
    if (int(channel.prec) != bits) level = level * ((1 << bits) - 1) / full;
    row[x * step] = uint8_t(level >> (bits - 8));
    if (bits == 16) row[x * step + 1] = uint8_t(level);
  }
}

}  // namespace

void read_jpeg_2000(Bytes file, RowSink& sink) {
  const Header header = read_header(file, sink.limits());
  const auto [width, height] = header.size;
  Decoder codec(file, header.boxed, sink.deadline());
  const opj_image_t& image = codec.image();
  if (image.numcomps == 0) throw std::bad_alloc();  // The codec calls that a success.
  if (!header.whole) sink.note_damage("some of the JPEG 2000 data is missing");
  if (int64_t{image.x1} - image.x0 != width || int64_t{image.y1} - image.y0 != height ||
      std::max(image.x1, image.y1) > INT32_MAX) {
    throw damaged("JPEG 2000", "its headers do not agree");
  }
  const Box whole{int(image.x0), int(image.y0), int(image.x1), int(image.y1)};

  // The codec can be asked for one band after another only from a single, plain tile.
  constexpr int block = 64;
  constexpr int samples_a_band = 1 << 19;
  const bool banded = header.tiles == 1 && !header.remapped;
  const int band =
      banded ? std::max(samples_a_band / (width * header.channels * block), 1) * block : height;

  SampleLayout layout;
  std::vector<uint8_t> row;
  for (int y = 0; y < height; ++y) {
    if (y % band == 0) {
      codec.decode(
          {whole.left, whole.top + y, whole.right, whole.top + std::min(y + band, height)});
    }
    if (y == 0) {  // Only now has a palette added its channels.
      layout = layout_of(image, header.cmyk);
      sink.start({.size = header.size, .resolution = header.resolution}, layout);
      row.resize(size_t(layout.row_bytes(width)));
    }
    for (int c = 0; c < layout.channels; ++c) {
      spread(image.comps[c], y % band, layout.bits, size_t(layout.row_bytes(1)),
             std::span(row).subspan(size_t(c * layout.bits / 8)));
    }
    sink.add(row.data());
  }
}

std::optional<CompressedPage> stored_jpeg_2000(const InputFile& file, uint64_t /*place*/,
                                               const Limits& limits) {
  const FileBytes data = file.all();
  const Header header = read_header(data.bytes(), limits);
  if (!header.boxed || (header.channels != 1 && header.channels != 3)) return std::nullopt;
  return {{Compression::jpeg_2000, header.size, {}, data}};
}

}  // namespace recto
