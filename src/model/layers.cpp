#include "model/layers.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace recto {
namespace {

// By type number. The file gives either that or the name.
constexpr std::array<std::string_view, 27> type_names{"",
                                                      "Input",
                                                      "Convolve",
                                                      "Maxpool",
                                                      "Parallel",
                                                      "Replicated",
                                                      "ParBidiLSTM",
                                                      "DepParUDLSTM",
                                                      "Par2dLSTM",
                                                      "Series",
                                                      "Reconfig",
                                                      "RTLReversed",
                                                      "TTBReversed",
                                                      "XYTranspose",
                                                      "LSTM",
                                                      "SummLSTM",
                                                      "Logistic",
                                                      "LinLogistic",
                                                      "LinTanh",
                                                      "Tanh",
                                                      "Relu",
                                                      "Linear",
                                                      "Softmax",
                                                      "SoftmaxNoCTC",
                                                      "LSTMSoftmax",
                                                      "LSTMBinarySoftmax",
                                                      "TensorFlow"};

constexpr int deepest_nesting = 16;
constexpr uint32_t tallest_line = 256;
constexpr uint32_t flag_learning_rates = 64;
constexpr int window_pixels = 9;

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
  if (header.type.empty() || std::ranges::count(type_names, header.type) == 0) damaged();
  header.training = reader.u8() == 1;
  reader.u8();  // Whether it needs gradients.
  header.flags = reader.u32();
  reader.take(12);            // Depths and a weight count, which the matrices tell again.
  reader.take(reader.u32());  // A label.
  return header;
}

// Takes the leaves of the tree in order, and checks each against what must come at that point.
class LayerReader {
 public:
  LayerReader(ByteReader& reader, MatrixStore& store) : reader_(reader), store_(store) {}

  Weights read() {
    read_layer({});
    if (next_ != Stage::done) unsupported("no softmax at its end");
    return std::move(weights_);
  }

 private:
  enum class Stage : uint8_t { input, window, convolution, pooling, summary, line, done };

  // What the containers around a layer do to it.
  struct Frame {
    int depth = 0;
    bool reversed = false;
    bool transposed = false;
  };

  void read_layer(const Frame& frame) {  // NOLINT(misc-no-recursion): the depth is bounded.
    if (frame.depth > deepest_nesting) damaged();
    const Header header = read_header(reader_);
    const bool reverses = header.type == "RTLReversed";
    const bool transposes = header.type == "XYTranspose";
    if (header.type != "Series" && !reverses && !transposes) {
      read_leaf(header, frame);
      return;
    }
    for (uint32_t children = reader_.u32(); children > 0; --children) {
      read_layer({frame.depth + 1, frame.reversed != reverses, frame.transposed != transposes});
    }
    if ((header.flags & flag_learning_rates) != 0) reader_.take(uint64_t{reader_.u32()} * 4);
  }

  void read_leaf(const Header& header, const Frame& frame) {
    const auto is = [&](std::string_view type, Stage stage) {
      return header.type == type && next_ == stage && frame.transposed == (type == "SummLSTM") &&
             (!frame.reversed || type == "LSTM");
    };
    if (is("Input", Stage::input)) {
      read_input();
      next_ = Stage::window;
    } else if (is("Convolve", Stage::window)) {
      expect_size(1, "a convolution other than 3 x 3");
      next_ = Stage::convolution;
    } else if (is("Tanh", Stage::convolution)) {
      weights_.convolution = read_dense(header);
      next_ = Stage::pooling;
    } else if (is("Maxpool", Stage::pooling)) {
      expect_size(3, "pooling other than 3 x 3");
      next_ = Stage::summary;
    } else if (is("SummLSTM", Stage::summary)) {
      weights_.summary = read_lstm(header, frame);
      next_ = Stage::line;
    } else if (is("LSTM", Stage::line)) {
      weights_.layers.push_back(read_lstm(header, frame));
    } else if (is("Softmax", Stage::line) && !weights_.layers.empty()) {
      weights_.softmax = read_dense(header);
      next_ = Stage::done;
    } else {
      unsupported("a " + std::string(header.type) + " layer in an unusual place");
    }
  }

  void read_input() {
    reader_.u32();  // Batch size.
    const uint32_t height = reader_.u32();
    const uint32_t width = reader_.u32();
    const uint32_t channels = reader_.u32();
    reader_.u32();  // Loss.
    if (height < 3 || height > tallest_line || width != 0 || channels != 1) {
      unsupported("an input other than a grey line of fixed height");
    }
    weights_.height = int(height);
  }

  void expect_size(uint32_t size, const char* otherwise) {
    const uint32_t x = reader_.u32();
    const uint32_t y = reader_.u32();
    if (x != size || y != size) unsupported(otherwise);
  }

  Matrix read_dense(const Header& header) {
    Matrix matrix = read_matrix(reader_, header.training, store_);
    if (matrix.inputs != depth_) damaged();
    depth_ = matrix.outputs;
    return matrix;
  }

  LstmWeights read_lstm(const Header& header, const Frame& frame) {
    const int columns = reader_.i32();
    LstmWeights lstm{.gates = {}, .reversed = frame.reversed};
    for (Matrix& gate : lstm.gates) {
      gate = read_matrix(reader_, header.training, store_);
      if (gate.inputs != columns || gate.outputs != lstm.gates[0].outputs) damaged();
    }
    const int outputs = lstm.gates[0].outputs;
    if (columns == depth_ + 2 * outputs) unsupported("a two-dimensional LSTM");
    if (columns != depth_ + outputs) damaged();
    depth_ = outputs;
    return lstm;
  }

  ByteReader& reader_;
  MatrixStore& store_;
  Weights weights_;
  Stage next_ = Stage::input;
  int depth_ = window_pixels;  // Of what the last layer put out.
};

}  // namespace

Weights read_layers(ByteReader& reader, MatrixStore& store) {
  return LayerReader(reader, store).read();
}

}  // namespace recto
