
#include <algorithm>
#include <array>
#include <string>
#include <utility>

// The network component of a model file.
#include "model/file_format.hpp"

namespace recto {
namespace {

// A node gives its type by name, or by its number in this list.
// clang-format off
constexpr auto type_names = std::to_array<std::string_view>(
    {"", "Input", "Convolve", "Maxpool", "Parallel", "Replicated", "ParBidiLSTM", "DepParUDLSTM",
     "Par2dLSTM", "Series", "Reconfig", "RTLReversed", "TTBReversed", "XYTranspose", "LSTM",
     "SummLSTM", "Logistic", "LinLogistic", "LinTanh", "Tanh", "Relu", "Linear", "Softmax",
     "SoftmaxNoCTC", "LSTMSoftmax", "LSTMBinarySoftmax", "TensorFlow"});
// clang-format on

constexpr int deepest_nesting = 16;
constexpr Point one_position{1, 1};

[[noreturn]] void damaged() { throw Error(Status::bad_model, "the network is malformed"); }

[[noreturn]] void unsupported(const std::string& what) {
  throw Error(Status::unsupported, "the network has " + what + ", which Recto cannot run");
}

struct Header {
  std::string_view type;
  bool training = false;
  uint32_t flags = 0;
};

Header read_header(ByteReader& reader) {
  const uint8_t number = reader.u8();
  if (number >= type_names.size()) damaged();
  Header header{.type = number == 0 ? as_text(reader.take(reader.u32())) : type_names[number]};
  const bool is_known = std::ranges::count(type_names, header.type) > 0 ||
                        std::ranges::count(layer_types, header.type, &LayerType::node) > 0;
  if (header.type.empty() || !is_known) damaged();
  header.training = reader.u8() == 1;
  reader.u8();  // Whether it needs gradients.
  header.flags = reader.u32();
  reader.take(12);            // Depths and a weight count, which the matrices tell again.
  reader.take(reader.u32());  // A label.
  return header;
}

// In the file, a layer is a node with weights, after any Convolve and before any Maxpool.
class NetworkReader {
 public:
  explicit NetworkReader(ByteReader& reader) : reader_(reader) {}

  Weights read() {
    read_node({});
    const LayerType* last = nullptr;
    for (size_t n = 0; n < found_.size(); ++n) {
      last = &match(found_[n], last);
      weights_.layers[n].kind = last->kind;
    }
    if (last == nullptr || last->output != Tensor::scores || window_ != one_position)
      unsupported("no softmax at its end");
    if (const char* const misfit = misfit_of_convolutions(weights_)) unsupported(misfit);
    if (weights_.classes() < 1) damaged();
    return std::move(weights_);
  }

 private:
  // What the containers around a node do to it.
  struct Nesting {
    int depth = 0;
    bool reversed = false;
    bool transposed = false;
  };

  // What is known of a layer until it is matched with a LayerType.
  struct Found {
    std::string_view node;
    Nesting nesting;
    Point window;
    Point pool = one_position;
  };

  [[noreturn]] static void misplaced(std::string_view node) {
    unsupported("a " + std::string(node) + " layer of an unusual size or in an unusual place");
  }

  static const LayerType& match(const Found& found, const LayerType* before) {
    for (const LayerType& type : layer_types) {
      if (type.may_follow(before) && type.node == found.node && type.window == found.window &&
          type.pool == found.pool &&
          found.nesting.reversed == (type.recurrence == Recurrence::leftwards) &&
          found.nesting.transposed == (type.recurrence == Recurrence::downwards)) {
        return type;
      }
    }
    misplaced(found.node);
  }

  void read_node(const Nesting& nesting) {  // NOLINT(misc-no-recursion): the depth is bounded.
    if (nesting.depth > deepest_nesting) damaged();
    const Header header = read_header(reader_);
    const bool reverses = header.type == "RTLReversed";
    const bool transposes = header.type == "XYTranspose";
    if (header.type != "Series" && !reverses && !transposes) return read_leaf(header, nesting);
    for (uint32_t children = reader_.u32(); children > 0; --children) {
      read_node(
          {nesting.depth + 1, nesting.reversed != reverses, nesting.transposed != transposes});
    }
    if ((header.flags & node_has_learning_rates) != 0) reader_.take(uint64_t{reader_.u32()} * 4);
  }

  void read_leaf(const Header& header, const Nesting& nesting) {
    if ((header.type == "Input") != (weights_.height == 0)) misplaced(header.type);
    const auto type = std::ranges::find(layer_types, header.type, &LayerType::node);
    if (type != layer_types.end()) {
      read_matrices(header, type->is_lstm(), read_own_fields(type->kind));
      found_.push_back({header.type, nesting, std::exchange(window_, one_position)});
      return;
    }
    if (nesting.reversed || nesting.transposed || window_ != one_position) misplaced(header.type);
    if (header.type == "Input") {
      read_input();
    } else if (header.type == "Convolve") {
      const Point reach = read_size();
      window_ = {2 * reach.x + 1, 2 * reach.y + 1};
    } else if (header.type == "Maxpool" && !found_.empty() && found_.back().pool == one_position) {
      found_.back().pool = read_size();
    } else {
      misplaced(header.type);
    }
  }

  void read_input() {
    reader_.u32();  // Batch size.
    const int height = reader_.i32();
    const uint32_t width = reader_.u32();
    const uint32_t channels = reader_.u32();
    reader_.u32();  // Loss.
    if (height < 3 || height > tallest_line || width != 0 || channels != 1) {
      unsupported("an input other than a grey line of fixed height");
    }
    weights_.height = height;
  }

  Point read_size() {
    const Point size{reader_.i32(), reader_.i32()};
    if (std::min(size.x, size.y) < 0 || std::max(size.x, size.y) > tallest_line) damaged();
    return size;
  }

  Footprint read_own_fields(LayerKind kind) {
    if (kind != LayerKind::strided_convolution && kind != LayerKind::styled_softmax) return {};
    if (reader_.u32() != own_node_version) unsupported("a layer from a later version");
    if (kind == LayerKind::styled_softmax) return {};
    const Footprint footprint{read_size(), read_size()};
    if (footprint.window.y == 0 || footprint.stride.y == 0) damaged();
    return footprint;
  }

  void read_matrices(const Header& header, bool is_lstm, const Footprint& footprint) {
    const int64_t depth = weights_.layers.empty() ? 1 : weights_.layers.back().outputs();
    const int64_t inputs = depth * window_.x * window_.y * footprint.window.x * footprint.window.y;
    if (is_lstm) reader_.u32();  // The number of columns, which the matrices give again.
    std::vector<Matrix>& matrices = weights_.layers.emplace_back().matrices;
    weights_.layers.back().footprint = footprint;
    for (int left = is_lstm ? lstm_gates : 1; left > 0; --left) {
      const Matrix& matrix = matrices.emplace_back(read_matrix(reader_, header.training));
      const int64_t recurrent = is_lstm ? matrix.outputs : 0;
      if (is_lstm && matrix.inputs == inputs + 2 * recurrent) unsupported("a two-dimensional LSTM");
      if (matrix.inputs != inputs + recurrent || matrix.outputs != matrices[0].outputs) damaged();
    }
  }

  ByteReader& reader_;
  Weights weights_;
  std::vector<Found> found_;     // One for each of weights_.layers.
  Point window_ = one_position;  // Of a Convolve that no weights have followed yet.
};

}  // namespace

Weights read_network(ByteReader& reader) { return NetworkReader(reader).read(); }

}  // namespace recto
