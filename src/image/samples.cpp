#include "image/samples.hpp"

#include <cmath>

#include "image/lanes.hpp"

namespace recto {
namespace {

constexpr Rgba black = {0, 0, 0, 255};
constexpr Rgba white = {255, 255, 255, 255};

Rgba grey(int level) { return {uint8_t(level), uint8_t(level), uint8_t(level), 255}; }

uint8_t product(int a, int b) { return uint8_t((a * b + 127) / 255); }

template <typename LevelOfChannel>
Rgba colour_in(ColourModel model, LevelOfChannel level) {
  if (model == ColourModel::grey) return grey(level(0));
  if (model == ColourModel::inverted_grey) return grey(255 - level(0));
  if (model == ColourModel::rgb) return {level(0), level(1), level(2), 255};
  if (model == ColourModel::bgr) return {level(2), level(1), level(0), 255};
  if (model == ColourModel::ycbcr) return rgb_of(level(0), level(1), level(2));
  const auto light = [&](int ink) {
    return model == ColourModel::cmyk ? 255 - level(ink) : level(ink);
  };
  return {product(light(0), light(3)), product(light(1), light(3)), product(light(2), light(3)),
          255};
}

}  // namespace

int colour_channels(ColourModel model) {
  if (model == ColourModel::cmyk || model == ColourModel::inverted_cmyk) return 4;
  return model >= ColourModel::rgb ? 3 : 1;
}

Rgba rgb_of(int luma, int blue, int red) {
  const auto level = [&](int per_blue, int per_red) {
    return uint8_t(
        std::clamp(luma + (per_blue * (blue - 128) + per_red * (red - 128)) / 256, 0, 255));
  };
  return {level(0, 359), level(-88, -183), level(454, 0), 255};
}

SampleConverter::SampleConverter(SampleLayout layout, int width)
    : layout_(std::move(layout)), width_(width), samples_(size_t(width) * layout_.channels) {
  const int values = 1 << std::min(layout_.bits, 16);
  const int full = layout_.full();
  for (int value = 0; value < values; ++value) {
    levels_.push_back(uint8_t((std::min(value, full) * 255 + full / 2) / full));
  }
  if (layout_.model == ColourModel::palette) layout_.palette.resize(values, black);

  const bool is_bgr = layout_.model == ColourModel::bgr;
  const bool plain_colour = (layout_.model == ColourModel::rgb || is_bgr) && layout_.bits == 8 &&
                            full == 255 && !layout_.transparent_colour;
  if (layout_.channels == 1) {
    plan_look_up();
  } else if (plain_colour && layout_.channels == 3 + int(layout_.alpha == Alpha::straight)) {
    method_ = Method::keep;
    if (is_bgr) format_ = PixelFormat::bgra;
    if (layout_.channels == 3) format_ = is_bgr ? PixelFormat::bgr : PixelFormat::rgb;
  }
  if (method_ != Method::keep) converted_.resize(size_t(row_bytes(format_, width)));
}

void SampleConverter::plan_look_up() {
  bool all_grey = true;
  bool unchanged = layout_.bits == 8;
  for (size_t value = 0; value < levels_.size(); ++value) {
    const auto sample = uint16_t(value);
    const Rgba colour = colours_.emplace_back(colour_of(&sample));
    all_grey = all_grey && colour == grey(colour[0]);
    unchanged = unchanged && colour == grey(sample);
  }
  const bool zero_is_black = colours_ == std::vector{black, white};
  if (zero_is_black || colours_ == std::vector{white, black}) {
    method_ = Method::keep;
    format_ = zero_is_black ? PixelFormat::bits_0_black : PixelFormat::bits_1_black;
  } else {
    method_ = unchanged ? Method::keep : Method::look_up;
    format_ = all_grey ? PixelFormat::grey : PixelFormat::rgba;
  }
}

Rgba SampleConverter::colour_of(const uint16_t* samples) const {
  const int colours = colour_channels(layout_.model);
  const auto level = [&](int channel) { return levels_[samples[channel]]; };
  Rgba colour = layout_.model == ColourModel::palette ? layout_.palette[samples[0]]
                                                      : colour_in(layout_.model, level);
  if (layout_.alpha != Alpha::none) colour[3] = level(colours);
  if (layout_.alpha == Alpha::premultiplied && colour[3] != 0) {
    for (int c = 0; c < 3; ++c) {
      colour[c] = uint8_t(std::min(255, (colour[c] * 255 + colour[3] / 2) / colour[3]));
    }
  }
  const auto& clear = layout_.transparent_colour;
  if (clear && std::equal(samples, samples + std::min(colours, 3), clear->begin())) colour[3] = 0;
  return colour;
}

std::span<const uint16_t> SampleConverter::unpack(const uint8_t* row) {
  const int bits = layout_.bits;
  if (bits == 32) {
    const size_t colours = colour_channels(layout_.model);
    const size_t step = layout_.channels;
    for (size_t i = 0; i < samples_.size(); ++i) {
      auto value = load<float>(row + i * sizeof(float));
      if (std::isfinite(value) && i % step < colours) {
        const auto left = i < step ? 0 : load<float>(row + (i - step) * sizeof(float));
        largest_float_ = std::max(largest_float_, left < value ? left : value);
        float_votes_ += value >= 2 ? 15 : -int(value > 0);
        value /= layout_.full_float;
      }
      samples_[i] = value > 0 ? uint16_t(std::min(value, 1.0F) * UINT16_MAX) : 0;
    }
  } else if (bits == 16) {
    const int high = layout_.big_endian ? 0 : 1;
    for (uint16_t& sample : samples_) {
      sample = uint16_t(row[high] << 8 | row[1 - high]);
      row += 2;
    }
  } else {
    uint32_t window = 0;
    int available = 0;
    for (uint16_t& sample : samples_) {
      for (; available < bits; available += 8) window = window << 8 | *row++;
      available -= bits;
      sample = uint16_t(window >> available & ((1U << bits) - 1));
    }
  }
  return samples_;
}

template <typename Sample>
void SampleConverter::look_up(const Sample* samples) {
  // In locals, or each byte stored would make the compiler load the members again.
  const Rgba* const colours = colours_.data();
  uint8_t* const out = converted_.data();
  const ptrdiff_t width = width_;
  if (format_ == PixelFormat::grey) {
    for (ptrdiff_t x = 0; x < width; ++x) out[x] = colours[samples[x]][0];
  } else {
    for (ptrdiff_t x = 0; x < width; ++x) store(out + 4 * x, colours[samples[x]]);
  }
}

const uint8_t* SampleConverter::convert(const uint8_t* row) {
  if (method_ == Method::keep) return row;
  if (method_ == Method::look_up && layout_.bits == 8) {
    look_up(row);
  } else if (method_ == Method::look_up) {
    look_up(unpack(row).data());
  } else {
    unpack(row);
    for (ptrdiff_t x = 0; x < width_; ++x) {
      store(converted_.data() + 4 * x, colour_of(samples_.data() + x * layout_.channels));
    }
  }
  return converted_.data();
}

}  // namespace recto
