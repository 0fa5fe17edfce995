// JPEG XL, with libjxl, which is fed a little at a time so that it can be stopped.
#include <jxl/decode_cxx.h>
#include <jxl/encode.h>

#include "image/codec.hpp"

namespace recto {
namespace {

// libjxl leaves black ink out of the colours that it returns.
bool is_cmyk(const JxlDecoder* decoder, const JxlBasicInfo& info) {
  JxlExtraChannelInfo channel{};
  for (size_t i = 0; i < info.num_extra_channels && channel.type != JXL_CHANNEL_BLACK; ++i) {
    JxlDecoderGetExtraChannelInfo(decoder, i, &channel);
  }
  return channel.type == JXL_CHANNEL_BLACK;
}

// In a pass of its own, since the box may follow the pixels, and its damage must not lose them.
void read_exif(JxlDecoder* decoder, Bytes file, std::vector<uint8_t>& exif) {
  JxlDecoderReset(decoder);
  JxlDecoderSubscribeEvents(decoder, JXL_DEC_BOX);
  JxlDecoderSetDecompressBoxes(decoder, JXL_TRUE);
  JxlDecoderSetInput(decoder, file.data(), file.size());
  for (JxlBoxType type{}; JxlDecoderProcessInput(decoder) == JXL_DEC_BOX && exif.empty();) {
    JxlDecoderGetBoxType(decoder, type, JXL_TRUE);
    if (std::string_view(type, sizeof type) != "Exif") continue;
    exif.resize(64 << 10);  // As much as a JPEG can hold.
    JxlDecoderSetBoxBuffer(decoder, exif.data(), exif.size());
  }
}

std::optional<Error> decode(Bytes file, uint64_t /*place*/, CodecSink& sink) {
  const JxlDecoderPtr owner = JxlDecoderMake(nullptr);
  JxlDecoder* const decoder = owner.get();
  if (decoder == nullptr) throw std::bad_alloc();
  JxlDecoderSubscribeEvents(
      decoder, JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FRAME | JXL_DEC_FULL_IMAGE);
  JxlDecoderSetKeepOrientation(decoder, JXL_TRUE);

  JxlBasicInfo info{};
  SampleLayout layout;
  std::vector<uint8_t> pixels;
  for (size_t given = 0;;) {
    const JxlDecoderStatus status = JxlDecoderProcessInput(decoder);
    if (status == JXL_DEC_NEED_MORE_INPUT) {
      if (given == file.size() || sink.deadline.has_stopped()) return truncated();
      const size_t used = given - JxlDecoderReleaseInput(decoder);
      given = std::min(given + file.size() / 64 + 256, file.size());
      JxlDecoderSetInput(decoder, file.data() + used, given - used);
    } else if (status == JXL_DEC_BASIC_INFO) {
      JxlDecoderGetBasicInfo(decoder, &info);
      if (is_cmyk(decoder, info)) return unsupported("a JPEG XL in CMYK");
      layout = plain_layout(int(info.num_color_channels) + int(info.alpha_bits > 0),
                            info.exponent_bits_per_sample > 0 ? 32
                            : info.bits_per_sample > 8        ? 16
                                                              : 8);
      if (info.alpha_bits > 0 && info.alpha_premultiplied != 0) layout.alpha = Alpha::premultiplied;
      const int planes = 3 + int(info.num_extra_channels);  // Of floats, twice over.
      sink.check_size(info.xsize, info.ysize, 8 * planes + int(layout.row_bytes(1)));
    } else if (status == JXL_DEC_COLOR_ENCODING) {
      // A lossy image with a colour profile would come out linear.
      JxlColorEncoding srgb{};
      JxlColorEncodingSetToSRGB(&srgb, int(info.num_color_channels == 1));
      if (info.uses_original_profile == 0) JxlDecoderSetPreferredColorProfile(decoder, &srgb);
    } else if (status == JXL_DEC_FRAME) {
      JxlFrameHeader frame{};
      JxlDecoderGetFrameHeader(decoder, &frame);
      sink.has_later_frames = frame.is_last == 0;
      const JxlDataType type = layout.bits == 32   ? JXL_TYPE_FLOAT
                               : layout.bits == 16 ? JXL_TYPE_UINT16
                                                   : JXL_TYPE_UINT8;
      const JxlPixelFormat format{uint32_t(layout.channels), type,
                                  layout.bits == 16 ? JXL_BIG_ENDIAN : JXL_NATIVE_ENDIAN, 0};
      pixels.resize(size_t(layout.row_bytes(info.xsize)) * info.ysize);
      JxlDecoderSetImageOutBuffer(decoder, &format, pixels.data(), pixels.size());
    } else if (status == JXL_DEC_FULL_IMAGE) {
      read_exif(decoder, file, sink.exif);
      sink.deliver({{int(info.xsize), int(info.ysize)}, int(info.orientation)}, layout,
                   pixels.data(), ptrdiff_t(layout.row_bytes(info.xsize)));
      return {};
    } else {
      return damaged("JPEG XL", "it does not decompress");
    }
  }
}

}  // namespace

const Codec* recto_module_jxl() {
  static constexpr Codec codec = {nullptr, decode};
  return &codec;
}

}  // namespace recto
