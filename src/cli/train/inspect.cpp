// recto-train inspect: what is in a model.
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/program.hpp"
#include "cli/train/commands.hpp"
#include "model/search.hpp"
#include "train/model/start.hpp"
#include "train/report/description.hpp"

namespace recto::cli {
namespace {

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
  print(train::description_of(
      train::open_start(words[0], model_folders(settings.model_folder), settings.companion)));
  return 0;
}

}  // namespace recto::cli
