#include "model/search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "config.h"
#include "model/built_in.hpp"
#include "model/language_codes.hpp"

namespace recto {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".traineddata";
constexpr std::string_view script_prefix = "script/";
constexpr std::string_view tesseract_prefix = "tesseract/";
constexpr std::string_view vertical_suffix = "_vert";

constexpr std::array system_folders{
#ifdef RECTO_TESSDATA
    RECTO_TESSDATA,
#endif
    "/usr/share/tesseract-ocr/5/tessdata",     // Debian 12, Ubuntu 23.04 and later.
    "/usr/share/tesseract-ocr/4.00/tessdata",  // Their earlier releases.
    "/usr/share/tesseract/tessdata",           // Fedora.
    "/usr/share/tessdata",                     // Arch, Alpine, openSUSE.
    "/usr/local/share/tessdata",               // Built from source, or Homebrew on Intel.
    "/opt/homebrew/share/tessdata",
    "/home/linuxbrew/.linuxbrew/share/tessdata",
};

std::string environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return value == nullptr ? "" : value;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

std::string_view without_folder(std::string_view name) {
  return name.substr(name.starts_with(script_prefix) ? script_prefix.size() : 0);
}

std::string look_up(std::string_view language, std::span<const std::string> folders) {
  if (language.ends_with(extension) && is_file(language)) return std::string(language);
  std::string file(language);
  if (!file.ends_with(extension)) file += extension;
  // Debian installs the script models beside the others; everybody else, in a folder.
  const std::string other = file.starts_with(script_prefix) ? file.substr(script_prefix.size())
                                                            : std::string(script_prefix) + file;
  for (const std::string& folder : folders) {
    for (const std::string& name : {file, other}) {
      if (const fs::path path = fs::path(folder) / name; is_file(path)) return path.string();
    }
  }
  return "";
}

[[noreturn]] void not_found(std::string_view language, const ModelFolders& folders) {
  if (language.ends_with(extension)) {
    throw Error(Status::no_model, "no such model file", "check the path")
        .in_file(std::string(language));
  }
  std::vector<std::string> installed = model_files(folders.all());
  std::erase(installed, "osd");
  throw Error(Status::no_model,
              "no model for the language '" + std::string(language) +
                  "' (installed: " + (installed.empty() ? "none" : joined(installed, ", ")) + ")",
              how_to_install(language) + ", or set TESSDATA_PREFIX to the folder that has it");
}

bool is_any_language(std::string_view name) {
  return name == automatic_name || name == built_in_name || without_folder(name) == "Latin";
}

// With an empty path if there is no such file, and none is needed if `built_in`.
struct ModelSource {
  std::string name;
  std::string path{};
  bool built_in = false;
};

ModelSource source_of(std::string_view name, const ModelFolders& folders) {
  if (name == automatic_name || name == built_in_name) return {std::string(name), "", true};
  const bool file_only = name.starts_with(tesseract_prefix) && !is_file(name);
  if (file_only) name.remove_prefix(tesseract_prefix.size());
  ModelSource source{std::string(name), look_up(name, folders.own)};
  if (!source.path.empty()) return source;
  source.name = language_of_code(name);
  if (source.name != name) source.path = look_up(source.name, folders.own);
  if (!source.path.empty()) return source;
  source.built_in = !file_only && (is_any_language(source.name) ||
                                   built_in_ngrams().find(source.name) != nullptr);
  if (!source.built_in) source.path = look_up(source.name, folders.system);
  return source;
}

// The built-in model reads a line once, however many of its languages are named.
void add_built_in(const std::string& name, std::vector<NamedModel>& models) {
  auto model = std::ranges::find(models, true, &NamedModel::built_in);
  if (model == models.end()) {
    model = models.insert(model, {name, built_in_model(), {name}, true});
  } else if (!model->languages.empty() && std::ranges::count(model->languages, name) == 0) {
    model->languages.push_back(name);
  }
  if (is_any_language(name)) model->languages.clear();
}

NamedModel load_file(const ModelSource& source, const Limits& limits) {
  const std::string& name = source.name;
  NamedModel loaded{name.ends_with(extension) ? fs::path(name).stem().string() : name,
                    load_model(source.path, limits)};
  if (!loaded.model.family().multilingual || built_in_ngrams().find(loaded.name) != nullptr)
    loaded.languages = {loaded.name};
  return loaded;
}

void list_folder(const fs::path& folder, std::string_view prefix, std::vector<std::string>& names) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == extension && is_file(entry->path())) {
      names.push_back(std::string(prefix) + entry->path().stem().string());
    }
  }
}

std::vector<std::string> sorted_set(std::vector<std::string> names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

// Debian names a script's package by its ISO 15924 code, and not by the name of its model.
std::string debian_package(std::string_view language) {
  std::string name(without_folder(language));
  for (const ScriptProfile& script : script_profiles) {
    for (std::string_view code : split(script.script_models)) {
      const std::string model(take_until(code, '='));
      if (name == model || name == model + std::string(vertical_suffix)) {
        name.replace(0, model.size(), "script-" + std::string(code));
      }
    }
  }
  std::ranges::replace(name, '_', '-');
  return "tesseract-ocr-" + name;
}

// A list such as "eng+deu+~fra", which grows as the models name their sub-languages.
struct Request {
  std::vector<std::string> wanted;
  std::vector<std::string> refused;

  void add(std::string_view list) {
    // A path may have a plus sign of its own.
    const char separator = list.ends_with(extension) && is_file(list) ? '\0' : '+';
    while (!list.empty()) {
      const std::string_view name = trimmed(take_until(list, separator));
      if (name.starts_with('~') && !name.starts_with("~/")) {
        refused.emplace_back(name.substr(1));
      } else if (!name.empty() && std::ranges::count(wanted, name) == 0) {
        wanted.emplace_back(name);
      }
    }
  }
};

}  // namespace

std::vector<std::string> ModelFolders::all() const {
  std::vector<std::string> folders = own;
  folders.insert(folders.end(), system.begin(), system.end());
  return folders;
}

ModelFolders model_folders(const std::string& explicit_folder) {
  std::vector<std::string> own;
  if (!explicit_folder.empty()) own.push_back(explicit_folder);
  if (const std::string prefix = environment("TESSDATA_PREFIX"); !prefix.empty()) {
    own.push_back(prefix);
    own.push_back(prefix + "/tessdata");  // What the variable meant before Tesseract 4.
  }
  if (const std::string data = environment("XDG_DATA_HOME"); data.starts_with('/')) {
    own.push_back(data + "/recto/tessdata");
  } else if (const std::string home = environment("HOME"); !home.empty()) {
    own.push_back(home + "/.local/share/recto/tessdata");
  }
  return {own, {system_folders.begin(), system_folders.end()}};
}

std::string find_model(std::string_view language, const ModelFolders& folders) {
  const ModelSource source = source_of(language, folders);
  std::string path = source.built_in ? look_up(source.name, folders.system) : source.path;
  if (path.empty() && !source.built_in) not_found(source.name, folders);
  return path;
}

bool has_model(std::string_view language, std::span<const std::string> folders) {
  return !look_up(language, folders).empty();
}

std::vector<std::string> model_files(std::span<const std::string> folders) {
  std::vector<std::string> names;
  for (const std::string& folder : folders) {
    list_folder(folder, "", names);
    list_folder(fs::path(folder) / script_prefix, script_prefix, names);
  }
  return sorted_set(std::move(names));
}

std::vector<std::string> installed_languages(const ModelFolders& folders) {
  std::vector<std::string> names = model_files(folders.all());
  for (const NgramModel& model : built_in_ngrams().languages()) names.emplace_back(model.name());
  return sorted_set(std::move(names));
}

std::vector<std::string> models_for(const ScriptProfile& script,
                                    std::span<const std::string> folders) {
  std::vector<std::string> models;
  for (const std::string_view list : {script.languages, script.script_models}) {
    for (std::string_view entry : split(list)) {
      const std::string_view model = take_until(entry, '=');
      if (has_model(model, folders)) models.emplace_back(model);
    }
  }
  return models;
}

std::string how_to_install(std::string_view language) {
  return "install " + debian_package(language) + " with apt or " +
         (language == "eng" ? "tesseract" : "tesseract-lang") + " with Homebrew";
}

bool is_vertical_model(std::string_view name) { return name.ends_with(vertical_suffix); }

std::vector<std::string> one_language_per_script(std::vector<std::string> installed) {
  // Removes a script's models from `installed`, and returns the preferred one.
  const auto take_models = [&](const ScriptProfile& script) {
    std::string preferred;
    for (const std::string_view list : {script.languages, script.script_models}) {
      for (std::string_view entry : split(list)) {
        const std::string_view model = take_until(entry, '=');
        const auto found = std::ranges::find(installed, model, without_folder);
        if (preferred.empty() && found != installed.end()) preferred = *found;
        std::erase_if(installed, [&](const auto& name) { return without_folder(name) == model; });
      }
    }
    return preferred;
  };
  std::vector<std::string> chosen(script_profiles.size());
  std::ranges::transform(script_profiles, chosen.begin(), take_models);

  // A language that no script lists is taken to be of the first.
  std::erase_if(installed, [](const std::string& name) {
    return name == "osd" || name == "equ" || is_vertical_model(name);
  });
  if (chosen.front().empty() && !installed.empty()) chosen.front() = installed.front();
  std::erase(chosen, "");
  return chosen;
}

std::vector<NamedModel> load_languages(std::string_view languages, const ModelFolders& folders,
                                       const Limits& limits) {
  Request request;
  request.add(languages);
  const size_t named_by_user = request.wanted.size();

  std::vector<NamedModel> models;
  for (size_t i = 0; i < request.wanted.size(); ++i) {
    if (std::ranges::count(request.refused, request.wanted[i]) > 0) continue;
    const ModelSource source = source_of(request.wanted[i], folders);
    if (source.built_in) {
      add_built_in(source.name, models);
    } else if (!source.path.empty()) {
      models.push_back(load_file(source, limits));
      models.back().is_users = look_up(source.name, folders.own) == source.path;
      request.add(models.back().model.config().sublanguages);
    } else if (i < named_by_user) {
      not_found(source.name, folders);
    }
  }
  if (models.empty()) {
    throw Error(Status::argument, "'" + std::string(languages) + "' names no language",
                "write it like eng or eng+deu");
  }
  return models;
}

}  // namespace recto
