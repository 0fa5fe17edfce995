// The many ways in which files store pixels -> the few that a RowSink takes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "image/pixels.hpp"

namespace recto {

using Rgba = std::array<uint8_t, 4>;

enum class ColourModel : uint8_t {
  grey,
  inverted_grey,
  palette,
  rgb,
  bgr,
  ycbcr,
  cmyk,
  inverted_cmyk
};
enum class Alpha : uint8_t { none, straight, premultiplied };

int colour_channels(ColourModel model);

// From luma and chroma as in JPEG, where 128 is grey.
Rgba rgb_of(int luma, int blue, int red);

// A pixel is its colour's samples, then alpha if there is any, then others that are ignored.
struct SampleLayout {
  ColourModel model = ColourModel::grey;
  Alpha alpha = Alpha::none;
  int channels = 1;
  int bits = 8;            // 1 to 16, packed from the highest bit of a byte down; 32 for floats.
  bool big_endian = true;  // Of 16-bit samples.
  int full_scale = 0;      // The sample for full intensity, if not all ones.
  float full_float = 1;    // The float that becomes a sample of 16 ones.
  std::vector<Rgba> palette{};
  std::optional<std::array<uint16_t, 3>> transparent_colour{};  // Grey uses the first.

  [[nodiscard]] int full() const {
    return full_scale > 0 ? full_scale : (1 << std::min(bits, 16)) - 1;
  }
  [[nodiscard]] int64_t row_bytes(int64_t width) const { return (width * channels * bits + 7) / 8; }
};

// Grey, grey and alpha, RGB or RGBA.
inline SampleLayout plain_layout(int channels, int bits = 8) {
  return {channels >= 3 ? ColourModel::rgb : ColourModel::grey,
          channels % 2 == 0 ? Alpha::straight : Alpha::none, channels, bits};
}

class SampleConverter {
 public:
  SampleConverter(SampleLayout layout, int width);

  [[nodiscard]] PixelFormat format() const { return format_; }
  // The result lasts until the next call, and may be `row` itself.
  const uint8_t* convert(const uint8_t* row);
  std::span<const uint16_t> unpack(const uint8_t* row);

  [[nodiscard]] const SampleLayout& layout() const { return layout_; }
  // Of the rows so far. Highlights, and the overshoot of resampling, may exceed a range of 0 to 1.
  [[nodiscard]] float float_range() const { return float_votes_ > 0 ? largest_float_ : 1; }

 private:
  enum class Method : uint8_t { keep, look_up, compute };

  void plan_look_up();
  template <typename Sample>
  void look_up(const Sample* samples);
  [[nodiscard]] Rgba colour_of(const uint16_t* samples) const;

  SampleLayout layout_;
  int width_;
  float largest_float_ = 1;  // That two neighbours reach, so that a hot pixel does not count.
  int64_t float_votes_ = 0;  // Positive if over a sixteenth of the lit samples are 2 or more.
  Method method_ = Method::compute;
  PixelFormat format_ = PixelFormat::rgba;
  std::vector<uint8_t> levels_;  // Each sample's value, scaled to a byte.
  std::vector<Rgba> colours_;    // Each sample's colour, if a pixel is one sample.
  std::vector<uint16_t> samples_;
  std::vector<uint8_t> converted_;
};

}  // namespace recto
