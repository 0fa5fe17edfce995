// From language names to models.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "model/model.hpp"

namespace recto {

// The language that is assumed if none is named: that of each page, as the built-in model finds it.
constexpr std::string_view automatic_name = "auto";

// Where models are looked for, in order. The folders need not exist.
struct ModelFolders {
  std::vector<std::string> own;       // The user's. A model here wins over the built-in one.
  std::vector<std::string> system{};  // Those of distributions.

  [[nodiscard]] std::vector<std::string> all() const;
};

// The user's are `explicit_folder` unless it is empty, TESSDATA_PREFIX, and one in the home folder.
// Reads the environment.
ModelFolders model_folders(const std::string& explicit_folder);

// The file for "eng", "de" or "script/Latin" in the first folder that has it, or "" if only the
// built-in model reads that language. A name that ends in ".traineddata" is a path. Throws
// Status::no_model, with what is installed and what to install.
std::string find_model(std::string_view language, const ModelFolders& folders);

bool has_model(std::string_view language, std::span<const std::string> folders);

// The names of the models in these folders, sorted. "osd" may be among them, though it cannot be
// loaded.
std::vector<std::string> model_files(std::span<const std::string> folders);

// Those and the built-in model's languages.
std::vector<std::string> installed_languages(const ModelFolders& folders);

// The models in these folders that read a script, the preferred first.
std::vector<std::string> models_for(const ScriptProfile& script,
                                    std::span<const std::string> folders);

// For messages: "install tesseract-ocr-rus with apt or ...".
std::string how_to_install(std::string_view language);

// A model for text that runs down the page. It reads a column turned anticlockwise. Nothing inside
// the file says so.
bool is_vertical_model(std::string_view name);

// One of the `installed` languages for each script that they cover, the most used script first.
std::vector<std::string> one_language_per_script(std::vector<std::string> installed);

struct NamedModel {
  std::string name;  // For a path, its last part without the extension.
  Model model;
  // Those that it is to read. Empty for a multilingual model that is to choose among all.
  std::vector<std::string> languages{};
  bool built_in = false;
  bool is_users = false;  // Named by a path, or found in one of the user's folders.
};

// Loads "eng+deu", and after those the installed languages that their configs ask for, each once.
// "~name" keeps one out. The built-in model serves its languages unless the user's folders have
// them, or they are named like "tesseract/eng". Never returns an empty list.
std::vector<NamedModel> load_languages(std::string_view languages, const ModelFolders& folders,
                                       const Limits& limits);

}  // namespace recto
