// From language names to model files.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "model/model.hpp"

namespace recto {

// Where models are looked for, in order: `explicit_folder` unless it is empty, TESSDATA_PREFIX, the
// user's own folder, then those of distributions. Reads the environment; they need not exist.
std::vector<std::string> model_folders(const std::string& explicit_folder);

// The file for "eng" or "script/Latin" in the first folder that has it. A name that ends in
// ".traineddata" is a path. Throws Status::no_model, with what is installed and what to install.
std::string find_model(std::string_view language, std::span<const std::string> folders);

// The names that find_model() knows, sorted. "osd" is among them, though it cannot be loaded.
std::vector<std::string> installed_languages(std::span<const std::string> folders);

// A model for text that runs down the page. It reads a column turned anticlockwise. Nothing inside
// the file says so.
bool is_vertical_model(std::string_view name);

// One of the `installed` languages for each script that they cover, the most used script first.
std::vector<std::string> one_language_per_script(std::vector<std::string> installed);

struct NamedModel {
  std::string name;  // For a path, its last part without the extension.
  Model model;
};

// Loads "eng+deu", and after those the installed languages that their configs ask for, each once.
// "~name" keeps one out. Never returns an empty list.
std::vector<NamedModel> load_languages(std::string_view languages,
                                       std::span<const std::string> folders, const Limits& limits);

}  // namespace recto
