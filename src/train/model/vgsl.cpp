#include "train/model/vgsl.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "train/model/trainable_model.hpp"

namespace recto::train {
namespace {

constexpr int tallest_line = 256;
// Four times the widest layer of any published model, and twice the deepest stack.
constexpr int widest_layer = 2048;
constexpr size_t most_layers = 8;

FloatMatrix zeros(int outputs, int inputs) {
  return {outputs, inputs, std::vector<float>(size_t(outputs) * (size_t(inputs) + 1))};
}

class SpecReader {
 public:
  explicit SpecReader(std::string_view spec) : rest_(spec) {}

  FloatWeights read(int classes) {
    FloatWeights weights;
    const bool opened = skip("[");
    number(0, INT32_MAX, "a batch size");
    expect(",", "a comma");
    weights.height = number(3, tallest_line, "a line height");
    expect(",0,1", ",0,1 for grey lines of any width");
    if (!opened) expect("[", "[");

    expect("Ct3,3,", "the convolution, Ct3,3,N");
    depth_ = number(1, widest_layer, "a number of filters");
    weights.convolution = zeros(depth_, window_pixels);
    expect("Mp3,3", "the pooling, Mp3,3");
    expect("Lfys", "the LSTM down each column, LfysN");
    weights.summary = lstm(false);
    while (weights.layers.size() < most_layers) {
      const bool reversed = skip("Lrx");
      if (!reversed && !skip("Lfx")) break;
      weights.layers.push_back(lstm(reversed));
    }
    if (weights.layers.empty()) refuse("an LSTM along the line, LfxN or LrxN");
    expect("O1c", weights.layers.size() < most_layers ? "LfxN, LrxN or the output, O1c"
                                                      : "the output, O1c");
    rest_.remove_prefix(std::min(rest_.find_first_not_of("#0123456789"), rest_.size()));
    weights.softmax = zeros(classes, depth_);
    expect("]", "]");
    rest_ = trimmed(rest_);
    if (!rest_.empty()) refuse("the end");
    return weights;
  }

 private:
  [[noreturn]] void refuse(const std::string& wanted) const {
    const std::string_view found = rest_.substr(0, rest_.find_first_of(" \t\r\n"));
    throw Error(Status::argument,
                "the network " + (found.empty() ? "ends" : "has '" + std::string(found) + "'") +
                    " where Recto needs " + wanted + "; write it like " +
                    std::string(default_network));
  }

  bool skip(std::string_view text) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void expect(std::string_view text, const char* wanted) {
    if (!skip(text)) refuse(wanted);
  }

  int number(int least, int most, const std::string& wanted) {
    rest_ = trimmed(rest_);
    int value = -1;
    const char* const end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
    if (value < least || value > most) {
      refuse(least == 0
                 ? wanted
                 : wanted + " from " + std::to_string(least) + " to " + std::to_string(most));
    }
    rest_.remove_prefix(size_t(end - rest_.data()));
    return value;
  }

  RealLstm lstm(bool reversed) {
    const int cells = number(1, widest_layer, "a number of cells");
    RealLstm layer{.gates = {}, .reversed = reversed};
    layer.gates.fill(zeros(cells, depth_ + cells));
    depth_ = cells;
    return layer;
  }

  std::string_view rest_;
  int depth_ = 0;  // Of what the last layer puts out.
};

}  // namespace

FloatWeights network_from_spec(std::string_view spec, int classes) {
  return SpecReader(spec).read(classes);
}

std::string lstm_spec(const RealLstm& lstm, bool summary) {
  const char* const along_line = lstm.reversed ? "Lrx" : "Lfx";
  return (summary ? "Lfys" : along_line) + std::to_string(lstm.gates[0].outputs);
}

std::string spec_of(const FloatWeights& weights) {
  std::string spec = "[1," + std::to_string(weights.height) + ",0,1 Ct3,3," +
                     std::to_string(weights.convolution.outputs) + " Mp3,3 " +
                     lstm_spec(weights.summary, true);
  for (const RealLstm& layer : weights.layers) spec += ' ' + lstm_spec(layer, false);
  return spec + " O1c" + std::to_string(weights.softmax.outputs) + ']';
}

}  // namespace recto::train
