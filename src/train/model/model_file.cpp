#include "train/model/model_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "train/model/byte_writer.hpp"
#include "train/model/vgsl.hpp"

namespace recto::train {
namespace {

// Only lstmtraining reads these, if it continues from the model. They are its defaults.
constexpr float learning_rate = 0.001F;
constexpr float adam_beta = 0.999F;
constexpr float momentum = 0.5F;

// The header of a node in the file's tree.
struct Node {
  std::string_view type;
  std::string label;
  int inputs = 0;
  int outputs = 0;
  size_t weights = 0;
};

bool is_pooled(const FloatLayer& layer) { return layer.type().pool != Point{1, 1}; }

// Before VNNI, the smaller the weights are, the more products are added in 16 bits at a time. This
// is the largest weight that gives a row of 8 bits a mean size that costs no accuracy.
int coarser_top(std::span<const int8_t> row) {
  constexpr int mean_size = 10;
  int64_t sum = 1;
  for (const int8_t weight : row) sum += std::abs(weight);
  return int(std::min<int64_t>(largest_weight,
                               int64_t{largest_weight} * mean_size * std::ssize(row) / sum));
}

class NetworkWriter {
 public:
  NetworkWriter(ByteWriter& out, Precision precision)
      : out_(out), integer_(precision == Precision::int8) {}

  void write(const FloatWeights& weights) {
    is_ours_ = !weights.strided_convolutions().empty();
    const size_t total = parameter_count(weights);
    out_.reserve(total * (integer_ ? 2 : 9));
    const int children =
        int(1 + weights.layers.size() + std::ranges::count_if(weights.layers, is_pooled));
    node({"Series", "Series", weights.height, weights.classes(), total}, {children});
    node({"Input", "Input", weights.height, 1}, {1, weights.height, 0, 1, 0});
    for (const FloatLayer& layer : weights.layers) write(layer);
    close(children);
  }

 private:
  void write(const FloatLayer& layer) {
    const LayerType& type = layer.type();
    const int depth = layer.inputs() / type.window.x / type.window.y;
    const bool is_strided = layer.kind == LayerKind::strided_convolution;
    const size_t count = layer.matrices.size() * layer.matrices[0].values.size();
    const auto core = [&](const std::string& label) {
      node({type.node, label, layer.inputs(), layer.outputs(), count}, {});
      if (is_strided || layer.kind == LayerKind::styled_softmax) out_.u32(own_node_version);
      if (is_strided) {
        const auto [window, stride] = layer.footprint;
        for (const int size : {window.x, window.y, stride.x, stride.y}) out_.i32(size);
      }
      if (type.is_lstm()) out_.i32(layer.matrices[0].inputs);
      for (const FloatMatrix& each : layer.matrices) matrix(each);
    };
    const auto wrapped = [&](std::string_view container, const char* label) {
      node({container, label, depth, layer.outputs(), count}, {1});
      core(spec_of(layer));
      close(1);
    };
    if (type.window != Point{1, 1}) {
      node({"Series", "ConvSeries", depth, layer.outputs(), count}, {2});
      node({"Convolve", "Convolve", depth, layer.inputs()}, {type.window.x / 2, type.window.y / 2});
      core("ConvNL");
      close(2);
    } else if (type.recurrence == Recurrence::downwards) {
      wrapped("XYTranspose", "XYTransLSTM");
    } else if (type.recurrence == Recurrence::leftwards) {
      wrapped("RTLReversed", "RevLSTM");
    } else {
      core(type.output == Tensor::scores ? "Output" : spec_of(layer));
    }
    needs_gradients_ = true;
    if (is_pooled(layer)) {
      node({"Maxpool", "Maxpool", layer.outputs(), layer.outputs()}, {type.pool.x, type.pool.y});
    }
  }

  void node(const Node& header, std::initializer_list<int> fields) {
    constexpr uint8_t training_paused = 2;
    out_.u8(0);  // The type follows by name.
    out_.string(header.type);
    out_.u8(integer_ ? 0 : training_paused);
    out_.u8(needs_gradients_ ? 1 : 0);
    out_.u32(node_has_learning_rates | node_uses_adam);
    for (const int size : {header.inputs, header.outputs, int(header.weights)}) out_.i32(size);
    out_.string(header.label);
    for (const int field : fields) out_.i32(field);
  }

  // Ends a container.
  void close(int children) {
    out_.i32(children);
    for (int child = 0; child < children; ++child) out_.f32(learning_rate);
  }

  void matrix(const FloatMatrix& weights) {
    if (!std::ranges::all_of(weights.values, [](float value) { return std::isfinite(value); })) {
      throw Error(Status::bad_model, "the network's weights have overflowed",
                  "train again with another seed");
    }
    out_.u8(matrix_has_doubles | matrix_uses_adam | (integer_ ? matrix_is_integer : 0));
    out_.i32(weights.outputs);
    out_.i32(weights.inputs + 1);
    integer_ ? integers(weights) : floats(weights);
  }

  void floats(const FloatMatrix& weights) {
    out_.f64(0);  // The value of an empty cell.
    for (const float value : weights.values) out_.f64(value);
  }

  void integers(const FloatMatrix& weights) {
    std::vector<uint8_t> cells(weights.values.size());
    std::vector<double> scales;
    std::vector<double> row(size_t(weights.inputs) + 1);
    for (size_t start = 0; start < cells.size(); start += row.size()) {
      std::copy_n(&weights.values[start], row.size(), row.begin());
      auto* const rounded = reinterpret_cast<int8_t*>(&cells[start]);
      scales.push_back(quantise(row, rounded));
      if (is_ours_) scales.back() = quantise(row, rounded, coarser_top({rounded, row.size()}));
    }
    out_.u8(0);  // The value of an empty cell.
    out_.append(cells);
    out_.i32(weights.outputs);
    for (const double scale : scales) out_.f64(scale);
  }

  ByteWriter& out_;
  bool integer_;
  bool is_ours_ = false;          // Tesseract cannot run it.
  bool needs_gradients_ = false;  // Of its input, which holds once a layer below has weights.
};

}  // namespace

std::vector<uint8_t> network_component(const FloatWeights& weights, Precision precision,
                                       Iterations iterations) {
  ByteWriter out;
  NetworkWriter(out, precision).write(weights);
  out.string(spec_of(weights));
  out.u32(network_has_recoder | (precision == Precision::int8 ? network_is_integer : 0));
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
