#include "train/model/vgsl.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recto::train {
namespace {

// Four times the widest layer of any published model, and twice the deepest stack.
constexpr int widest_layer = 2048;
constexpr int widest_window = 32;
constexpr size_t most_layers = 11;

// The parts of a layer's spec before and after its number of outputs.
std::pair<std::string_view, std::string_view> around_size(const LayerType& type) {
  std::string_view after = type.spec;
  const std::string_view before = take_until(after, 'N');
  if (type.kind == LayerKind::strided_convolution) return {before.substr(0, before.find('Y')), {}};
  return {before, after};
}

FloatLayer zero_layer(const LayerType& type, int depth, int outputs, const Footprint& footprint) {
  const int area = type.window.x * type.window.y * footprint.window.x * footprint.window.y;
  const int inputs = depth * area + (type.is_lstm() ? outputs : 0);
  const FloatMatrix zeros{outputs, inputs, std::vector<float>(size_t(outputs) * (inputs + 1))};
  return {type.kind, std::vector(type.is_lstm() ? lstm_gates : 1, zeros), footprint};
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

    const LayerType* type = nullptr;
    do {
      const int depth = type == nullptr ? 1 : weights.layers.back().outputs();
      type = &next_type(type, weights.layers.size() + 1 == most_layers);
      weights.layers.push_back(read_layer(*type, depth, classes));
    } while (type->output != Tensor::scores);
    expect("]", "]");
    rest_ = trimmed(rest_);
    if (!rest_.empty()) refuse("the end");
    if (const char* const misfit = misfit_of_convolutions(weights)) {
      throw Error(Status::argument, std::string("the network has ") + misfit,
                  "write it like " + std::string(default_network));
    }
    return weights;
  }

 private:
  [[noreturn]] void refuse(const std::string& wanted) const {
    const std::string_view found = rest_.substr(0, rest_.find_first_of(" \t\r\n"));
    throw Error(Status::argument,
                "the network " + (found.empty() ? "ends" : "has '" + std::string(found) + "'") +
                    " where Recto needs " + wanted,
                "write it like " + std::string(default_network));
  }

  bool skip(std::string_view text) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void expect(std::string_view text, std::string_view wanted) {
    if (!skip(text)) refuse(std::string(wanted));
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

  FloatLayer read_layer(const LayerType& type, int depth, int classes) {
    if (type.output == Tensor::scores) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of("#0123456789"), rest_.size()));
      const int styles = type.kind == LayerKind::styled_softmax ? type_styles : 0;
      return zero_layer(type, depth, classes + styles, {});
    }
    const auto size = [&](const char* wanted) {
      const int y = number(1, tallest_line, wanted);
      expect(",", "a comma");
      return Point{number(1, widest_window, wanted), y};
    };
    const bool is_strided = type.kind == LayerKind::strided_convolution;
    Footprint footprint;
    if (is_strided) {
      footprint.window = size("a window");
      expect(",", "a comma");
    }
    const int outputs = number(1, widest_layer, "a number of outputs");
    if (is_strided && skip(",")) footprint.stride = size("a stride");
    if (depth * footprint.window.x * footprint.window.y >= UINT16_MAX) refuse("a smaller window");
    const std::string_view after = trimmed(around_size(type).second);
    expect(after, after);
    return zero_layer(type, depth, outputs, footprint);
  }

  const LayerType& next_type(const LayerType* before, bool must_be_last) {
    std::vector<std::string> possible;
    for (const LayerType& type : layer_types) {
      if (!type.may_follow(before) || (must_be_last && type.output != Tensor::scores)) continue;
      if (skip(around_size(type).first)) return type;
      possible.emplace_back(type.spec);
    }
    refuse(joined(possible, " or "));
  }

  std::string_view rest_;
};

}  // namespace

FloatWeights network_from_spec(std::string_view spec, int classes) {
  return SpecReader(spec).read(classes);
}

std::string spec_of(const FloatLayer& layer) {
  const auto [before, after] = around_size(layer.type());
  if (layer.kind == LayerKind::strided_convolution) {
    const auto size = [](Point p) { return std::to_string(p.y) + ',' + std::to_string(p.x); };
    return std::string(before) + size(layer.footprint.window) + ',' +
           std::to_string(layer.outputs()) + ',' + size(layer.footprint.stride);
  }
  const int styles = layer.kind == LayerKind::styled_softmax ? type_styles : 0;
  return std::string(before) + std::to_string(layer.outputs() - styles) + std::string(after);
}

std::string spec_of(const FloatWeights& weights) {
  std::string spec = "[1," + std::to_string(weights.height) + ",0,1";
  for (const FloatLayer& layer : weights.layers) spec += ' ' + spec_of(layer);
  return spec + ']';
}

}  // namespace recto::train
