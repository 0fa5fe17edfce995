#include "train/model/trainable_model.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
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

std::string with_setting(std::string_view config, const std::string& name,
                         const std::string& value) {
  std::string changed;
  while (!config.empty()) {
    const std::string_view line = take_until(config, '\n');
    if (!trimmed(line).starts_with(name)) changed += std::string(line) + '\n';
  }
  return value.empty() ? changed : changed + name + ' ' + value + '\n';
}

// Tesseract prints spaces between the characters of these scripts, unless it is told not to.
bool is_split_into_characters(char32_t code) {
  const std::string_view script = script_name(code);
  return script == "Han" || script == "Hiragana" || script == "Katakana" || script == "Hangul" ||
         script == "Thai";
}

// `config`, changed so that it does not get in the way of reading `text`: none of its characters
// stays banned, and Tesseract prints no spaces into a script that has none.
std::string config_for_reading(std::string_view text, std::string config) {
  const ModelConfig before = parse_config(config);
  ModelConfig after = before;
  for (const char32_t code : code_points(text)) {
    const std::string character = to_utf8({&code, 1});
    if (const size_t at = after.blacklist.find(character); at != std::string::npos) {
      after.blacklist.erase(at, character.size());
    }
    if (code != U' ' && !after.whitelist.empty() &&
        after.whitelist.find(character) == std::string::npos) {
      after.whitelist += character;
    }
  }
  if (after.blacklist != before.blacklist) {
    config = with_setting(config, "tessedit_char_blacklist", after.blacklist);
  }
  if (after.whitelist != before.whitelist) {
    config = with_setting(config, "tessedit_char_whitelist", after.whitelist);
  }
  const std::string keep_spaces = "preserve_interword_spaces";
  if (config.find(keep_spaces) == std::string::npos &&
      std::ranges::any_of(code_points(text), is_split_into_characters)) {
    config = with_setting(config, keep_spaces, "1");
  }
  return config;
}

}  // namespace

TrainableModel::TrainableModel(Characters characters, FloatWeights weights)
    : characters_(std::move(characters)),
      weights_(std::move(weights)),
      first_new_class_(weights_.classes()),
      mean_row_(mean_row(softmax())) {}

TrainableModel TrainableModel::from_file(const std::string& name, const ModelFolders& folders,
                                         const std::string& companion) {
  const StartingModel start = open_start(name, folders, companion);
  TrainableModel model(Characters(start.model), float_weights(start));
  model.iterations_ = {start.model.training_iteration, start.model.sample_iteration};
  // Recto ignores part of some stock models' blacklists, but obeys all of a tuned model's. So that
  // part is removed here.
  model.config_ = config_for_reading(start.model.contents.profile.language->lifted_bans,
                                     std::string(as_text(start.components.config)));
  model.inherited_file_ = start.companion_path.empty() ? start.file : start.companion;
  model.version_ = as_text(start.components.version);
  model.inherited_ = start.components;
  model.inherited_.network = {};  // That of a checkpoint is in another file.
  return model;
}

TrainableModel TrainableModel::from_spec(std::string_view network, std::string_view language) {
  Characters characters;
  FloatWeights weights = network_from_spec(network, characters.classes());
  weights.null_class = characters.classes() - 1;
  TrainableModel model(std::move(characters), std::move(weights));
  if (!language.empty()) model.version_ = "recto:" + std::string(language);
  return model;
}

void TrainableModel::add_characters(std::string_view text) {
  for (const char32_t code : characters_.add(text)) {
    const std::vector<float> row = first_row_for(code);
    const auto after_classes = softmax().values.begin() + weights_.classes() * std::ssize(row);
    softmax().values.insert(after_classes, row.begin(), row.end());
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
  const std::string version = signed_version(version_);
  ModelParts parts = inherited_;
  parts.config = as_bytes(config_);
  parts.network = network;
  parts.charset = as_bytes(charset);
  parts.recoder = recoder;
  parts.version = as_bytes(version);
  return container_of(parts);
}

}  // namespace recto::train
