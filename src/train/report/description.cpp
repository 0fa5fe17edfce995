#include "train/report/description.hpp"

#include <vector>

#include "base/text.hpp"
#include "train/model/vgsl.hpp"
#include "train/report/plain_text.hpp"

namespace recto::train {
namespace {

std::string size_of(std::span<const uint8_t> bytes) {
  return std::to_string((bytes.size() + 1023) / 1024) + " KiB";
}

std::string dictionaries_in(const ModelParts& components) {
  std::vector<std::string> found;
  for (const auto& [name, bytes] :
       {std::pair{"words", components.words}, std::pair{"numbers", components.numbers},
        std::pair{"punctuation", components.punctuation}}) {
    if (!bytes.empty()) found.push_back(name + (" (" + size_of(bytes) + ')'));
  }
  return found.empty() ? "none" : joined(found, ", ");
}

std::string settings_in(std::string_view config) {
  std::string text;
  while (!config.empty()) {
    const std::string_view line = trimmed(take_until(config, '\n'));
    if (!line.empty() && !line.starts_with('#'))
      text += field(text.empty() ? "Settings" : "", line);
  }
  return text;
}

}  // namespace

std::string description_of(const StartingModel& start) {
  const FloatWeights weights = float_weights(start);
  const bool is_int8 = start.model.contents.weights.layers[0].matrices[0].floats.empty();
  std::vector<std::string> characters;
  for (const CharsetEntry& entry : start.model.contents.charset) {
    if (!trimmed(entry.text).empty()) characters.emplace_back(entry.text);
  }
  std::string text = field("File", start.path + " (" + size_of(start.file.bytes()) + ')');
  if (!start.companion_path.empty()) text += field("Characters from", start.companion_path);
  if (!start.components.version.empty())
    text += field("Version", as_text(start.components.version));
  return text + field("Network", spec_of(weights)) +
         field("Weights",
               std::to_string(parameter_count(weights)) + (is_int8 ? ", int8" : ", float")) +
         field("Dictionaries", dictionaries_in(start.components)) +
         settings_in(as_text(start.components.config)) +
         field("Characters", std::to_string(characters.size()) + " and the space, in " +
                                 std::to_string(weights.classes()) + " classes") +
         field("", character_list(characters));
}

}  // namespace recto::train
