// OpenJPEG, asked for a band or a tile at a time so that it can be stopped.
#include <openjpeg.h>

#include <memory>
#include <new>

#include "image/jpeg_2000_header.hpp"
#include "image/readers.hpp"

namespace recto {
namespace {

// It prints nothing unless it is given handlers.
class Decoder {
 public:
  Decoder(Bytes file, bool boxed, const Deadline& deadline)
      : file_(file),
        deadline_(deadline),
        stream_(opj_stream_create(buffer_bytes, OPJ_TRUE), opj_stream_destroy),
        codec_(opj_create_decompress(boxed ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K), opj_destroy_codec) {
    if (!stream_ || !codec_) throw std::bad_alloc();
    opj_stream_set_user_data(stream_.get(), this, nullptr);
    opj_stream_set_user_data_length(stream_.get(), file.size());
    opj_stream_set_read_function(stream_.get(), on_read);
    opj_stream_set_skip_function(stream_.get(), on_skip);
    opj_stream_set_seek_function(stream_.get(), on_seek);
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

  void choose(const Box& area) {
    check(opj_set_decode_area(codec_.get(), image_.get(), area.left, area.top, area.right,
                              area.bottom));
  }
  void decode() { check(opj_decode(codec_.get(), stream_.get(), image_.get())); }

 private:
  static constexpr size_t buffer_bytes = 1024;  // Under a tile's, so that each must be asked for.

  void check(OPJ_BOOL succeeded) const {
    deadline_.check();
    if (succeeded == OPJ_FALSE) throw damaged("JPEG 2000", "it does not decompress");
  }

  static OPJ_SIZE_T on_read(void* to, OPJ_SIZE_T count, void* self) {
    auto& codec = *static_cast<Decoder*>(self);
    if (codec.at_ >= codec.file_.size() || codec.deadline_.has_stopped()) return OPJ_SIZE_T(-1);
    const Bytes rest = codec.file_.subspan(size_t(codec.at_));
    count = std::min(count, rest.size());
    std::copy_n(rest.begin(), count, static_cast<uint8_t*>(to));
    codec.at_ += count;
    return count;
  }

  static OPJ_OFF_T on_skip(OPJ_OFF_T count, void* self) {
    static_cast<Decoder*>(self)->at_ += uint64_t(count);
    return count;
  }

  static OPJ_BOOL on_seek(OPJ_OFF_T place, void* self) {
    static_cast<Decoder*>(self)->at_ = uint64_t(place);
    return OPJ_TRUE;
  }

  Bytes file_;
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
  const Jpeg2000Header header = read_jpeg_2000_header(file, sink.limits());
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
      if (band < height) {
        codec.choose(
            {whole.left, whole.top + y, whole.right, whole.top + std::min(y + band, height)});
      }
      codec.decode();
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

}  // namespace recto
