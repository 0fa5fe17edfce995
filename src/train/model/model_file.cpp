#include "train/model/model_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/matrix.hpp"
#include "train/model/byte_writer.hpp"
#include "train/model/vgsl.hpp"

namespace recto::train {
namespace {

// Only lstmtraining reads these, if it continues from the model. They are its defaults.
constexpr float learning_rate = 0.001F;
constexpr float adam_beta = 0.999F;
constexpr float momentum = 0.5F;

struct Layer {
  std::string_view type;
  std::string label;
  int inputs = 0;
  int outputs = 0;
  size_t weights = 0;
};

size_t weight_count(const RealLstm& lstm) { return 4 * lstm.gates[0].values.size(); }

Layer layer_of(const RealLstm& lstm, bool summary) {
  const FloatMatrix& gate = lstm.gates[0];
  return {summary ? "SummLSTM" : "LSTM", lstm_spec(lstm, summary), gate.inputs - gate.outputs,
          gate.outputs, weight_count(lstm)};
}

class NetworkWriter {
 public:
  NetworkWriter(ByteWriter& out, Precision precision)
      : out_(out), integer_(precision == Precision::int8) {}

  void write(const FloatWeights& weights) {
    const FloatMatrix& convolution = weights.convolution;
    const int depth = convolution.outputs;
    const size_t total = parameter_count(weights);
    out_.reserve(total * (integer_ ? 2 : 9));

    const int children = int(weights.layers.size()) + 5;
    open({"Series", "Series", weights.height, weights.softmax.outputs, total}, children);
    leaf({"Input", "Input", weights.height, 1}, {1, weights.height, 0, 1, 0});
    open({"Series", "ConvSeries", 1, depth, convolution.values.size()}, 2);
    leaf({"Convolve", "Convolve", 1, window_pixels}, {1, 1});
    dense("Tanh", "ConvNL", convolution);
    close(2);
    needs_gradients_ = true;
    leaf({"Maxpool", "Maxpool", depth, depth}, {3, 3});
    wrapped("XYTranspose", "XYTransLSTM", weights.summary, true);
    for (const RealLstm& layer : weights.layers) {
      layer.reversed ? wrapped("RTLReversed", "RevLSTM", layer, false) : lstm(layer, false);
    }
    dense("Softmax", "Output", weights.softmax);
    close(children);
  }

 private:
  void leaf(const Layer& layer, std::initializer_list<int> fields) {
    constexpr int learning_rates_and_adam = 64 + 128;
    constexpr uint8_t training_paused = 2;
    out_.u8(0);  // The type follows by name.
    out_.string(layer.type);
    out_.u8(integer_ ? 0 : training_paused);
    out_.u8(needs_gradients_ ? 1 : 0);
    for (const int field :
         {learning_rates_and_adam, layer.inputs, layer.outputs, int(layer.weights)}) {
      out_.i32(field);
    }
    out_.string(layer.label);
    for (const int field : fields) out_.i32(field);
  }

  void open(const Layer& container, int children) { leaf(container, {children}); }

  void close(int children) {
    out_.i32(children);
    for (int child = 0; child < children; ++child) out_.f32(learning_rate);
  }

  void dense(std::string_view type, const char* label, const FloatMatrix& weights) {
    leaf({type, label, weights.inputs, weights.outputs, weights.values.size()}, {});
    matrix(weights);
  }

  void lstm(const RealLstm& weights, bool summary) {
    leaf(layer_of(weights, summary), {weights.gates[0].inputs});
    for (const FloatMatrix& gate : weights.gates) matrix(gate);
  }

  void wrapped(std::string_view type, const char* label, const RealLstm& weights, bool summary) {
    const Layer inner = layer_of(weights, summary);
    open({type, label, inner.inputs, inner.outputs, inner.weights}, 1);
    lstm(weights, summary);
    close(1);
  }

  void matrix(const FloatMatrix& weights) {
    if (!std::ranges::all_of(weights.values, [](float value) { return std::isfinite(value); })) {
      throw Error(Status::bad_model,
                  "the network's weights have overflowed; train again with another seed");
    }
    constexpr uint8_t doubles_and_adam = 128 + 4;
    out_.u8(doubles_and_adam + (integer_ ? 1 : 0));
    out_.i32(weights.outputs);
    out_.i32(weights.inputs + 1);
    integer_ ? integers(weights) : reals(weights);
  }

  void reals(const FloatMatrix& weights) {
    out_.f64(0);  // The value of an empty cell.
    for (const float value : weights.values) out_.f64(value);
  }

  void integers(const FloatMatrix& weights) {
    std::vector<uint8_t> cells(weights.values.size());
    std::vector<double> scales;
    std::vector<double> row(size_t(weights.inputs) + 1);
    for (size_t start = 0; start < cells.size(); start += row.size()) {
      std::copy_n(&weights.values[start], row.size(), row.begin());
      scales.push_back(quantise(row, reinterpret_cast<int8_t*>(&cells[start])));
    }
    out_.u8(0);  // The value of an empty cell.
    out_.append(cells);
    out_.i32(weights.outputs);
    for (const double scale : scales) out_.f64(scale);
  }

  ByteWriter& out_;
  bool integer_;
  bool needs_gradients_ = false;  // Of its input, which holds once a layer below has weights.
};

}  // namespace

std::vector<uint8_t> network_component(const FloatWeights& weights, Precision precision,
                                       Iterations iterations) {
  constexpr uint32_t has_recoder = 64;
  ByteWriter out;
  NetworkWriter(out, precision).write(weights);
  out.string(spec_of(weights));
  out.u32(has_recoder + (precision == Precision::int8 ? 1 : 0));
  out.u32(iterations.training);
  out.u32(iterations.sample);
  out.i32(weights.null_class);
  for (const float setting : {adam_beta, learning_rate, momentum}) out.f32(setting);
  return out.take();
}

std::vector<uint8_t> container_of(const ModelParts& components) {
  std::array<std::span<const uint8_t>, 24> slots{components.config};
  std::ranges::copy(
      std::array{components.network, components.punctuation, components.words, components.numbers,
                 components.charset, components.recoder, components.version},
      slots.begin() + 17);
  ByteWriter out;
  out.u32(slots.size());
  size_t start = 4 + 8 * slots.size();
  for (const auto& slot : slots) {
    out.u64(slot.empty() ? UINT64_MAX : start);
    start += slot.size();
  }
  out.reserve(start);
  for (const auto& slot : slots) out.append(slot);
  return out.take();
}

}  // namespace recto::train
