#include "train/model/trainable_model.hpp"

#include <utility>

#include "train/model/config.hpp"
#include "train/model/properties.hpp"
#include "train/model/start.hpp"

namespace recto::train {
namespace {

std::span<const uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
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

TrainableModel::TrainableModel(Characters characters, FloatWeights weights)
    : characters_(std::move(characters)),
      weights_(std::move(weights)),
      first_new_class_(weights_.classes()),
      mean_row_(mean_row(softmax())),
      version_(signed_version("")) {}

TrainableModel TrainableModel::from_file(const std::string& name,
                                         std::span<const std::string> folders, const Limits& limits,
                                         const std::string& companion) {
  const StartingModel start = open_start(name, folders, limits, companion);
  TrainableModel model(Characters(start.model), float_weights(start));
  model.iterations_ = {start.model.training_iteration, start.model.sample_iteration};
  // A tuned model's bans are obeyed, so it must not inherit those that Recto lifts.
  model.config_ = config_for_reading(start.model.contents.profile.language->lifted_bans,
                                     std::string(as_text(start.components.config)));
  model.version_ = signed_version(as_text(start.components.version));
  model.punctuation_ = as_text(start.components.punctuation);
  model.words_ = as_text(start.components.words);
  model.numbers_ = as_text(start.components.numbers);
  return model;
}

TrainableModel TrainableModel::from_spec(std::string_view network) {
  Characters characters;
  FloatWeights weights = network_from_spec(network, characters.classes());
  weights.null_class = characters.classes() - 1;
  return {std::move(characters), std::move(weights)};
}

void TrainableModel::add_characters(std::string_view text) {
  for (const char32_t code : characters_.add(text)) {
    const std::vector<float> row = first_row_for(code);
    softmax().values.insert(softmax().values.end(), row.begin(), row.end());
    ++softmax().outputs;
  }
  config_ = config_for_reading(text, std::move(config_));
}

std::vector<float> TrainableModel::first_row_for(char32_t code) {
  // Far enough that, untrained, the model still prefers the character that it knows.
  constexpr float bias_penalty = 2;
  for (const char32_t lookalike : lookalikes(code)) {
    const int known = characters_.class_of(lookalike).value_or(first_new_class_);
    if (known >= first_new_class_) continue;
    const std::span<const float> source = softmax().row(known);
    std::vector<float> row(source.begin(), source.end());
    row.back() -= bias_penalty;
    return row;
  }
  return mean_row_;
}

std::vector<uint8_t> TrainableModel::serialise(const FloatWeights& weights,
                                               Precision precision) const {
  const std::vector<uint8_t> network = network_component(weights, precision, iterations_);
  const std::string charset = characters_.charset_component();
  const std::vector<uint8_t> recoder = characters_.recoder_component();
  return container_of({.config = as_bytes(config_),
                       .network = network,
                       .punctuation = as_bytes(punctuation_),
                       .words = as_bytes(words_),
                       .numbers = as_bytes(numbers_),
                       .charset = as_bytes(charset),
                       .recoder = recoder,
                       .version = as_bytes(version_)});
}

}  // namespace recto::train
