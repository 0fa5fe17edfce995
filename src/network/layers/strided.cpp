// The strided convolutions that lead from a line's pixels to its sequence of features.
#include <algorithm>
#include <array>

#include "network/convolution.hpp"
#include "network/layers/layer.hpp"

namespace recto {
namespace {

// The input of a convolution, with its padding.
class FeatureMap {
 public:
  void reset(int rows, int columns, int padding, int depth) {
    margin_ = ptrdiff_t{padding} * depth;
    pitch_ = ptrdiff_t{columns} * depth + Convolution::overrun;
    bytes_.assign(size_t(rows * pitch_), rectified_zero);
  }

  [[nodiscard]] uint8_t* row(int y) { return &bytes_[y * pitch_ + margin_]; }
  [[nodiscard]] Rows<const uint8_t> padded_from(int y) const {
    return {&bytes_[y * pitch_], pitch_};
  }

 private:
  std::vector<uint8_t> bytes_;
  ptrdiff_t margin_ = 0;
  ptrdiff_t pitch_ = 0;
};

// The background becomes 0 and the ink 2. The same is in opencl/layers/strided.cl.
void take_pixels(const Strip& strip, int columns, FeatureMap& map) {
  const Contrast levels = contrast_between(strip.black, strip.white);
  const int range = levels.white - levels.black;
  const int gain = (2 * activation_one << 16) / range;
  std::array<uint8_t, 256> ink{};
  for (int level = 0; level < 256; ++level) {
    const int depth = std::clamp(levels.white - level, 0, range);
    ink[level] = uint8_t(rectified_zero + ((depth * gain + (1 << 15)) >> 16));
  }
  for (int y = 0; y < strip.pixels.height(); ++y) {
    std::transform(strip.pixels.row(y), strip.pixels.row(y) + columns, map.row(y),
                   [&](uint8_t level) { return ink[level]; });
  }
}

class StridedConvolutions final : public CpuLayer {
 public:
  StridedConvolutions(std::span<const Layer> layers, const NetworkKernels& kernels) {
    convolutions_.reserve(layers.size());
    for (const Layer& layer : layers) convolutions_.emplace_back(layer, kernels);
  }

  void run(std::span<const Sequence> lines, const Deadline& deadline,
           const OutputSink& sink) const override {
    const int depth = convolutions_.back().output_depth();
    Convolution::Scratch scratch;
    FeatureMap in;
    FeatureMap out;
    for (const Sequence& line : lines) {
      int rows = line.strip->pixels.height();
      const Footprint& first = convolutions_[0].footprint();
      const int columns = first.input_columns(line.steps);
      in.reset(rows, columns, first.left_padding(), 1);
      take_pixels(*line.strip, std::min(line.strip->pixels.width(), columns - first.left_padding()),
                  in);
      for (size_t n = 0; n < convolutions_.size(); ++n) {
        deadline.check();
        const Convolution& convolution = convolutions_[n];
        const Footprint next =
            n + 1 < convolutions_.size() ? convolutions_[n + 1].footprint() : Footprint{};
        rows = convolution.footprint().output_rows(rows);
        out.reset(rows, next.input_columns(line.steps), next.left_padding(),
                  convolution.output_depth());
        for (int y = 0; y < rows; ++y) {
          convolution.run(in.padded_from(y * convolution.footprint().stride.y), line.steps,
                          out.row(y), scratch);
        }
        std::swap(in, out);
      }
      for (int step = 0; step < line.steps; ++step)
        sink(line, step, in.row(0) + ptrdiff_t{step} * depth, depth);
    }
  }

 private:
  std::vector<Convolution> convolutions_;
};

}  // namespace

std::unique_ptr<CpuLayer> make_strided_convolutions(std::span<const Layer> layers,
                                                    const Kernels& kernels) {
  return std::make_unique<StridedConvolutions>(layers, kernels.network);
}

}  // namespace recto
