// OpenJPEG, asked for a band or a tile at a time so that it can be stopped.
#include <openjpeg.h>

#include <algorithm>
#include <memory>
#include <new>

#include "image/jpeg_2000_header.hpp"
#include "image/readers.hpp"
#include "image/samples.hpp"

namespace recto {
namespace {

// It prints nothing unless it is given handlers.
class Codec {
 public:
  Codec(Bytes file, bool boxed, const Deadline& deadline)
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
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;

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
    if (succeeded == OPJ_FALSE) throw_damaged("JPEG 2000", "it does not decompress");
  }

  static OPJ_SIZE_T on_read(void* to, OPJ_SIZE_T count, void* self) {
    auto& codec = *static_cast<Codec*>(self);
    if (codec.at_ >= codec.file_.size() || codec.deadline_.has_stopped()) return OPJ_SIZE_T(-1);
    const Bytes rest = codec.file_.subspan(size_t(codec.at_));
    count = std::min(count, rest.size());
    std::copy_n(rest.begin(), count, static_cast<uint8_t*>(to));
    codec.at_ += count;
    return count;
  }

  static OPJ_OFF_T on_skip(OPJ_OFF_T count, void* self) {
    static_cast<Codec*>(self)->at_ += uint64_t(count);
    return count;
  }

  static OPJ_BOOL on_seek(OPJ_OFF_T place, void* self) {
    static_cast<Codec*>(self)->at_ = uint64_t(place);
    return OPJ_TRUE;
  }

  Bytes file_;
  uint64_t at_ = 0;
  const Deadline& deadline_;
  std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)> stream_;
  std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec_;
  std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)> image_{nullptr, opj_image_destroy};
};

SampleLayout layout_of(const opj_image_t& image) {
  SampleLayout layout;
  layout.channels = int(image.numcomps);
  if (layout.channels >= 3) layout.model = ColourModel::rgb;
  if (layout.channels >= 4 && image.color_space == OPJ_CLRSPC_CMYK)
    layout.model = ColourModel::cmyk;
  if (layout.channels > colour_channels(layout.model)) layout.alpha = Alpha::straight;
  return layout;
}

// Puts row `y` of one channel, as bytes, in every `step`th place of `row`.
void spread(const opj_image_comp_t& channel, int y, size_t step, std::span<uint8_t> row) {
  constexpr OPJ_UINT32 most_bits = 31;
  if (channel.data == nullptr || channel.w == 0 || channel.h == 0 || channel.prec == 0 ||
      channel.prec > most_bits) {
    throw_damaged("JPEG 2000", "a channel is missing");
  }
  const int64_t full = (int64_t{1} << channel.prec) - 1;
  const int64_t bias = channel.sgnd != 0 ? full / 2 + 1 : 0;
  const OPJ_INT32* const samples =
      channel.data + size_t{std::min(OPJ_UINT32(y) / channel.dy, channel.h - 1)} * channel.w;
  for (OPJ_UINT32 x = 0; x * step < row.size(); ++x) {
    const OPJ_INT32 sample = samples[std::min(channel.dx == 1 ? x : x / channel.dx, channel.w - 1)];
    const int64_t level = std::clamp<int64_t>(sample + bias, 0, full);
    row[x * step] = uint8_t(channel.prec >= 8 ? level >> (channel.prec - 8) : level * 255 / full);
  }
}

// A bare codestream does not name its colours, but only chroma is stored at a smaller size.
bool is_luma_and_chroma(const opj_image_t& image) {
  return image.numcomps >= 3 &&
         (image.color_space == OPJ_CLRSPC_SYCC || image.comps[1].dx > image.comps[0].dx);
}

void convert_to_rgb(std::span<uint8_t> row, size_t step) {
  for (size_t i = 0; i < row.size(); i += step) {
    const Rgba colour = rgb_of(row[i], row[i + 1], row[i + 2]);
    std::copy_n(colour.begin(), 3, &row[i]);
  }
}

}  // namespace

void read_jpeg_2000(Bytes file, RowSink& sink) {
  const Jpeg2000Header header = read_jpeg_2000_header(file, sink.limits());
  const auto [width, height] = header.size;
  Codec codec(file, header.boxed, sink.deadline());
  const opj_image_t& image = codec.image();
  if (image.numcomps == 0) throw std::bad_alloc();  // The codec calls that a success.
  if (!header.whole) sink.note_damage("some of the JPEG 2000 data is missing");
  if (int64_t{image.x1} - image.x0 != width || int64_t{image.y1} - image.y0 != height ||
      std::max(image.x1, image.y1) > INT32_MAX) {
    throw_damaged("JPEG 2000", "its headers do not agree");
  }
  const Box whole{int(image.x0), int(image.y0), int(image.x1), int(image.y1)};

  // The codec can be asked for one band after another only from a single, plain tile.
  constexpr int block = 64;
  constexpr int samples_a_band = 1 << 19;
  const bool banded = header.tiles == 1 && !header.remapped;
  const int band =
      banded ? std::max(samples_a_band / (width * header.channels * block), 1) * block : height;

  std::optional<SampleConverter> converter;
  std::vector<uint8_t> row;
  for (int y = 0; y < height; ++y) {
    if (y % band == 0) {
      if (band < height) {
        codec.choose(
            {whole.left, whole.top + y, whole.right, whole.top + std::min(y + band, height)});
      }
      codec.decode();
    }
    const size_t channels = image.numcomps;  // A palette adds to them.
    if (y == 0) {
      converter.emplace(layout_of(image), width);
      sink.start(
          {.size = header.size, .format = converter->format(), .resolution = header.resolution});
      row.resize(channels * width);
    }
    for (size_t c = 0; c < channels; ++c) {
      spread(image.comps[c], y % band, channels, std::span(row).subspan(c));
    }
    if (is_luma_and_chroma(image)) convert_to_rgb(row, channels);
    sink.add(converter->convert(row.data()));
  }
}

}  // namespace recto
