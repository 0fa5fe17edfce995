#include "image/stretch.hpp"

namespace recto {

void Stretch::apply_to(SampleLayout& layout) const {
  layout.full_float = full_float;
  if (peak == 0) return;
  layout.full_scale = peak;
  layout.alpha = Alpha::none;  // It is the same everywhere.
  for (Rgba& colour : layout.palette) {
    for (int c = 0; c < 3; ++c) colour[c] = uint8_t(std::min(255, colour[c] * 255 / peak));
  }
}

void SampleRange::add(SampleConverter& converter, const uint8_t* row) {
  if (!is_low_ || bits_per_pixel(converter.format()) == 1) return;
  const SampleLayout& layout = converter.layout();
  const bool indexed = layout.model == ColourModel::palette;
  const int colours = colour_channels(layout.model);
  const std::span<const uint16_t> samples = converter.unpack(row);
  for (int at = 0, before = 0; at < int(samples.size()) && is_low_; at += layout.channels) {
    const uint16_t* const pixel = &samples[at];
    const Rgba entry = indexed ? layout.palette[*pixel] : Rgba{};
    const int64_t value = indexed ? std::max({entry[0], entry[1], entry[2]})
                                  : *std::max_element(pixel, pixel + colours);
    const int alpha = layout.alpha != Alpha::none ? pixel[colours] : entry[3];
    if (count_++ == 0) alpha_ = alpha;
    // Dark print on a transparent ground has its contrast in alpha.
    is_low_ = is_low(value, indexed ? 255 : layout.full()) && alpha == alpha_ &&
              !layout.transparent_colour;
    peak_ = std::max(peak_, int(value));
    sum_ += value;
    squares_ += value * value;
    if (at > 0) steps_ += (value - before) * (value - before);
    before = int(value);
  }
}

std::optional<Stretch> SampleRange::stretch(const SampleConverter& converter) const {
  // Resampling can leave floats a little over 1.
  if (converter.largest_float() >= 2) return Stretch{.full_float = converter.largest_float()};
  if (!is_low_ || peak_ == 0) return std::nullopt;
  const double mean = double(sum_) / double(count_);
  const double variance = double(squares_) / double(count_) - mean * mean;
  // The mean square step is twice the variance for noise, and less for strokes.
  const bool has_strokes = double(steps_) / double(count_) < 1.5 * variance;
  const ColourModel model = converter.layout().model;
  const bool counts_ink = model == ColourModel::inverted_grey || model == ColourModel::cmyk;
  // Blank paper in deep samples is stretched to white, but not where that would make it solid ink.
  const bool is_even = converter.layout().bits > 8 && variance < mean * mean / 512;
  const bool wanted = counts_ink ? has_strokes && variance > mean * mean : has_strokes || is_even;
  return wanted ? std::optional(Stretch{.peak = peak_}) : std::nullopt;
}

}  // namespace recto
