// The strided convolutions that lead from a line's pixels to its sequence of features. A row of a
// window is a run of neighbouring floats, so each is a matrix product on the features as they lie.
#include <algorithm>

#include "train/learn/layers/layer.hpp"

namespace recto::train {
namespace {

constexpr auto ceiling = float{rectifier_ceiling};

// Where the input of a convolution, with its padding, lies among a line's activations.
struct FeatureMap {
  int rows;
  int depth;
  Footprint reader;  // Of that convolution.
  ptrdiff_t offset = 0;
  int pitch = 0;

  [[nodiscard]] int size() const { return rows * pitch; }
  [[nodiscard]] Rows features(float* line, int y) const {
    return {line + offset + y * pitch + reader.left_padding() * depth, depth};
  }
  // Row `dy` of each window of the outputs in row `y`.
  [[nodiscard]] Rows windows(float* line, int y, int dy) const {
    return {line + offset + (y * reader.stride.y + dy) * pitch, reader.stride.x * depth};
  }
  // The columns of the matrix that go with them.
  [[nodiscard]] Range inputs(int dy) const {
    return {dy * reader.window.x * depth, reader.window.x * depth};
  }
};

class StridedConvolutions final : public TrainingLayer {
 public:
  StridedConvolutions(const Parameters& parameters, const FloatWeights& weights)
      : parameters_(parameters), maps_{{weights.height, 1, {}}} {
    for (const FloatLayer& layer : weights.strided_convolutions()) {
      maps_.back().reader = layer.footprint;
      maps_.push_back({layer.footprint.output_rows(maps_.back().rows), layer.outputs(), {}});
    }
  }

  Rows resize(Sequences batch) override {
    size_ = 0;
    for (FeatureMap& map : maps_) {
      map.offset = size_;
      map.pitch = in_whole_panels(map.reader.input_columns(batch.steps) * map.depth);
      size_ += map.size();
    }
    activations_.reshape(batch.count, size_);
    line_gradients_.resize(batch.count, matrix(maps_.size() - 2).end());
    return {};
  }

  void forward(const LineGroup& lines, Rows outputs) const override {
    for (int n = 0; n < lines.count; ++n) {
      float* const line = activations_.rows()[lines.first + n];
      std::fill_n(line, size_, 0.0F);
      take_pixels(lines.samples[n].image, line);
      for (size_t layer = 0; layer + 1 < maps_.size(); ++layer) forward(layer, line, lines.steps);
      const Rows last = maps_.back().features(line, 0);
      for (int step = 0; step < lines.steps; ++step)
        std::copy_n(last[step], maps_.back().depth, outputs[n * lines.steps + step]);
    }
  }

  // A thread that is done with its own lines helps here.
  void backward(const LineGroup& lines, Rows errors, ThreadPool& pool) const override {
    pool.for_each(lines.count, [&](size_t index) {
      const int n = int(index);
      RowBuffer buffer;
      float* const of_line = buffer.reshape(1, size_).first;
      const Rows last = maps_.back().features(of_line, 0);
      for (int step = 0; step < lines.steps; ++step)
        std::copy_n(errors[n * lines.steps + step], maps_.back().depth, last[step]);
      float* const gradient = line_gradients_.cleared(lines.first + n);
      for (size_t layer = maps_.size() - 1; layer-- > 0;)
        backward(layer, activations_.rows()[lines.first + n], lines.steps, of_line, gradient);
    });
  }

  void gradient(const Slice& slice, float* gradient) const override {
    line_gradients_.sum(slice, gradient);
  }

 private:
  [[nodiscard]] const PackedMatrix& matrix(size_t layer) const {
    return parameters_.matrices()[layer];
  }

  void take_pixels(const InputImage& image, float* line) const {
    for (int y = 0; y < image.height(); ++y) {
      float* const row = maps_[0].features(line, y).first;
      for (int x = 0; x < image.width(); ++x) row[x] = 1 - image.column(x)[y];
    }
  }

  void forward(size_t layer, float* line, int steps) const {
    const FeatureMap& in = maps_[layer];
    const FeatureMap& out = maps_[layer + 1];
    for (int y = 0; y < out.rows; ++y) {
      const Rows sums = out.features(line, y);
      for (int dy = 0; dy < in.reader.window.y; ++dy) {
        const Range inputs = in.inputs(dy);
        parameters_.forward(matrix(layer), inputs, in.windows(line, y, dy).from(0, -inputs.first),
                            steps, dy == 0 ? Sum::assign : Sum::accumulate, sums);
      }
      parameters_.kernels().rectify(sums.first, ceiling, steps * out.depth);
    }
  }

  // `errors` is laid out like `line`.
  void backward(size_t layer, float* line, int steps, float* errors, float* gradient) const {
    const FeatureMap& in = maps_[layer];
    const FeatureMap& out = maps_[layer + 1];
    if (layer > 0) std::fill_n(errors + in.offset, in.size(), 0.0F);
    for (int y = 0; y < out.rows; ++y) {
      const Rows of_sums = out.features(errors, y);
      parameters_.kernels().rectify_back(out.features(line, y).first, ceiling, of_sums.first,
                                         steps * out.depth);
      parameters_.add_bias_gradient(matrix(layer), of_sums, steps, gradient);
      for (int dy = 0; dy < in.reader.window.y; ++dy) {
        const Range inputs = in.inputs(dy);
        parameters_.add_gradient(matrix(layer), inputs, in.windows(line, y, dy), of_sums, steps,
                                 gradient);
        // Neighbouring windows overlap, so their errors are added a column at a time.
        for (int column = 0; layer > 0 && column < inputs.count; column += in.depth) {
          parameters_.backward(matrix(layer), {inputs.first + column, in.depth}, of_sums, steps,
                               Sum::accumulate, in.windows(errors, y, dy).from(0, column));
        }
      }
    }
  }

  const Parameters& parameters_;
  std::vector<FeatureMap> maps_;  // The pixels, and then the outputs of each convolution.
  int size_ = 0;                  // Of them all.
  RowBuffer activations_;         // A row for each line.
  LineGradients line_gradients_;
};

}  // namespace

std::unique_ptr<TrainingLayer> make_strided_convolutions(const Parameters& parameters,
                                                         const FloatWeights& weights) {
  return std::make_unique<StridedConvolutions>(parameters, weights);
}

}  // namespace recto::train
