// recto-train inspect: what is in a model.
#include "base/text.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/program.hpp"
#include "cli/train/commands.hpp"
#include "model/search.hpp"
#include "train/model/start.hpp"
#include "train/model/vgsl.hpp"
#include "train/report/plain_text.hpp"

namespace recto::cli {
namespace {

using train::field;

struct InspectSettings {
  std::string model_folder;
  std::string companion;
  bool help = false;
};

constexpr Option<InspectSettings> options[] = {
    {0, "tessdata-dir", "DIR", "look here first for models",
     [](InspectSettings& s, const char* v) { s.model_folder = existing_folder(v); }, "Options"},
    {0, "traineddata", "FILE", "the model that has a checkpoint's characters",
     [](InspectSettings& s, const char* v) { s.companion = not_empty(v); }},
    {'h', "help", nullptr, "print this help",
     [](InspectSettings& s, const char*) { s.help = true; }},
};

constexpr std::string_view usage =
    "Usage: recto-train inspect [OPTION]... MODEL\n"
    "Describe the network, characters, dictionaries and settings of MODEL, which is a\n"
    "language, a .traineddata file or an lstmtraining checkpoint.\n";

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

std::string description_of(const train::StartingModel& start) {
  const train::FloatWeights weights = float_weights(start);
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
         field("", train::character_list(characters));
}

}  // namespace

int inspect(int argc, char** argv) {
  InspectSettings settings;
  const std::vector<std::string> words =
      parse_options("recto-train inspect", options, settings, argc, argv);
  if (settings.help) {
    print(std::string(usage) + options_help(options));
    return 0;
  }
  if (words.size() != 1 || (words[0].find('+') != std::string::npos && !file_id(words[0]))) {
    throw UsageError("name one model, as in: recto-train inspect eng");
  }
  print(description_of(
      train::open_start(words[0], model_folders(settings.model_folder), settings.companion)));
  return 0;
}

}  // namespace recto::cli
