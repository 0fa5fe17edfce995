#include "train/model/trainable_model.hpp"

#include <utility>

#include "train/model/characters.hpp"
#include "train/model/config.hpp"
#include "train/model/model_file.hpp"
#include "train/model/properties.hpp"
#include "train/model/start.hpp"
#include "train/model/vgsl.hpp"

namespace recto::train {
namespace {

std::span<const uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

std::vector<uint8_t> copy_of(std::span<const uint8_t> bytes) {
  return {bytes.begin(), bytes.end()};
}

std::vector<float> mean_row(const FloatMatrix& matrix) {
  std::vector<float> mean(size_t(matrix.inputs) + 1);
  for (size_t i = 0; i < matrix.values.size(); ++i) mean[i % mean.size()] += matrix.values[i];
  for (float& sum : mean) sum /= float(matrix.outputs);
  return mean;
}

// The second field of a version names the language, which stays.
std::string signed_version(std::string_view version) {
  if (version.ends_with(tuned_signature)) return std::string(version);
  const bool has_language = version.find(':') != std::string_view::npos;
  return std::string(version) + (has_language ? ":" : "::") + std::string(tuned_signature);
}

}  // namespace

// Nothing here points into the starting file, which the result may replace.
struct TrainableModel::Parts {
  Parts(Characters initial_characters, FloatWeights initial_weights)
      : characters(std::move(initial_characters)),
        weights(std::move(initial_weights)),
        first_new_class(weights.softmax.outputs),
        mean(mean_row(weights.softmax)) {}

  [[nodiscard]] std::vector<float> first_row_for(char32_t code) const {
    // Far enough that, untrained, the model still prefers the character that it knows.
    constexpr float handicap = 2;
    for (const char32_t lookalike : lookalikes(code)) {
      const int known = characters.class_of(lookalike).value_or(first_new_class);
      if (known >= first_new_class) continue;
      const float* const source = &weights.softmax.values[size_t(known) * mean.size()];
      std::vector<float> row(source, source + mean.size());
      row.back() -= handicap;
      return row;
    }
    return mean;
  }

  Characters characters;
  FloatWeights weights;
  int first_new_class;
  std::vector<float> mean;  // Of the softmax's rows, before any was added.
  Iterations iterations;
  std::string config;
  std::string version = signed_version("");
  std::vector<uint8_t> punctuation;
  std::vector<uint8_t> words;
  std::vector<uint8_t> numbers;
};

TrainableModel::TrainableModel(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
TrainableModel::TrainableModel(TrainableModel&&) noexcept = default;
TrainableModel& TrainableModel::operator=(TrainableModel&&) noexcept = default;
TrainableModel::~TrainableModel() = default;

TrainableModel TrainableModel::from_file(const std::string& name,
                                         std::span<const std::string> folders, const Limits& limits,
                                         const std::string& companion) {
  const StartingModel start = open_start(name, folders, limits, companion);
  auto parts = std::make_unique<Parts>(Characters(start.model), float_weights(start));
  parts->iterations = {start.model.training_iteration, start.model.sample_iteration};
  parts->config = as_text(start.components.config);
  parts->version = signed_version(as_text(start.components.version));
  parts->punctuation = copy_of(start.components.punctuation);
  parts->words = copy_of(start.components.words);
  parts->numbers = copy_of(start.components.numbers);
  return TrainableModel(std::move(parts));
}

TrainableModel TrainableModel::from_spec(std::string_view network) {
  Characters characters;
  FloatWeights weights = network_from_spec(network, characters.classes());
  weights.null_class = characters.classes() - 1;
  return TrainableModel(std::make_unique<Parts>(std::move(characters), std::move(weights)));
}

void TrainableModel::add_characters(std::string_view text) {
  FloatMatrix& softmax = parts_->weights.softmax;
  for (const char32_t code : parts_->characters.add(text)) {
    const std::vector<float> row = parts_->first_row_for(code);
    softmax.values.insert(softmax.values.end(), row.begin(), row.end());
    ++softmax.outputs;
  }
  parts_->config = config_for_reading(text, std::move(parts_->config));
}

std::vector<std::string> TrainableModel::new_characters() const {
  return parts_->characters.added();
}
Labels TrainableModel::labels(std::string_view text) const {
  return parts_->characters.labels(text);
}
const FloatWeights& TrainableModel::weights() const { return parts_->weights; }

std::vector<uint8_t> TrainableModel::serialise(const FloatWeights& weights,
                                               Precision precision) const {
  const std::vector<uint8_t> network = network_component(weights, precision, parts_->iterations);
  const std::string charset = parts_->characters.charset_component();
  const std::vector<uint8_t> recoder = parts_->characters.recoder_component();
  return container_of({.config = as_bytes(parts_->config),
                       .network = network,
                       .punctuation = parts_->punctuation,
                       .words = parts_->words,
                       .numbers = parts_->numbers,
                       .charset = as_bytes(charset),
                       .recoder = recoder,
                       .version = as_bytes(parts_->version)});
}

}  // namespace recto::train
