#include "image/stretch.hpp"

#include <utility>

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
  std::array<int, 4> last{};  // Values, by their column modulo 4.
  int left = 0;
  for (size_t x = 0; x * layout.channels < samples.size() && is_low_; ++x) {
    const uint16_t* const pixel = &samples[x * layout.channels];
    const Rgba entry = indexed ? layout.palette[*pixel] : Rgba{};
    const int value = indexed ? std::max({entry[0], entry[1], entry[2]})
                              : *std::max_element(pixel, pixel + colours);
    // A hot pixel is far brighter than the one beside it, and than all so far.
    if (value > 2 * std::max(peak_, std::exchange(left, value))) continue;
    const int alpha = layout.alpha != Alpha::none ? pixel[colours] : entry[3];
    if (alpha_ < 0) alpha_ = alpha;
    // Dark print on a transparent ground has its contrast in alpha.
    is_low_ = is_low(value, indexed ? 255 : layout.full()) && alpha == alpha_ &&
              !layout.transparent_colour;
    peak_ = std::max(peak_, value);
    double power = 1;
    for (double& sum : powers_) sum += std::exchange(power, power * value);
    if (x > 0) steps_ += double(value - last[(x - 1) % 4]) * (value - last[(x - 1) % 4]);
    paper_ += int(value >= 8 && 16 * std::abs(value - last[x % 4]) <= value);
    if (x >= 8) edge_ = std::max(edge_, std::abs(value - last[x % 4]));
    last[x % 4] = value;
  }
}

std::optional<Stretch> SampleRange::stretch(const SampleConverter& converter) const {
  if (converter.float_range() > 1) return Stretch{.full_float = converter.float_range()};
  // Bytes with no sharp edge are a blank page in poor light, whose noise would become ink.
  const bool is_deep = converter.layout().bits > 8;
  if (!is_low_ || peak_ == 0 || (!is_deep && 2 * edge_ <= peak_)) return std::nullopt;
  const auto [count, sum, squares, cubes, fourths] = powers_;
  const double mean = sum / count;
  const double variance = squares / count - mean * mean;
  const double third = (cubes - 3 * mean * squares) / count + 2 * mean * mean * mean;
  const double fourth = (fourths - 4 * mean * cubes + 6 * mean * mean * squares) / count -
                        3 * mean * mean * mean * mean;
  // Sarle's coefficient is 1 for two levels, 1/3 for Gaussian noise, and 0.7 if that is clipped.
  const bool is_bimodal = third * third + variance * variance * variance > 0.8 * fourth * variance;
  // The mean square step is twice the variance for white noise, and less for strokes.
  const bool has_strokes = steps_ / count < 1.5 * variance && (is_bimodal || paper_ > count / 4);
  const ColourModel model = converter.layout().model;
  const bool counts_ink = model == ColourModel::inverted_grey || model == ColourModel::cmyk;
  // Blank paper in deep samples is stretched to white, but not where that would make it solid ink.
  const bool is_even = is_deep && variance < mean * mean / 512;
  const bool wanted = counts_ink ? has_strokes && variance > mean * mean : has_strokes || is_even;
  return wanted ? std::optional(Stretch{.peak = peak_}) : std::nullopt;
}

}  // namespace recto
