#include "model/search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "config.h"

namespace recto {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".traineddata";
constexpr std::string_view script_prefix = "script/";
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

[[noreturn]] void not_found(std::string_view language, std::span<const std::string> folders) {
  if (language.ends_with(extension)) {
    throw Error(Status::no_model, "no such model file", "check the path")
        .in_file(std::string(language));
  }
  std::vector<std::string> installed = installed_languages(folders);
  std::erase(installed, "osd");
  throw Error(Status::no_model,
              "no model for the language '" + std::string(language) +
                  "' (installed: " + (installed.empty() ? "none" : joined(installed, ", ")) + ")",
              "install " + debian_package(language) + " with apt or " +
                  (language == "eng" ? "tesseract" : "tesseract-lang") +
                  " with Homebrew, or set TESSDATA_PREFIX to the folder that has it");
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

std::vector<std::string> model_folders(const std::string& explicit_folder) {
  std::vector<std::string> folders;
  if (!explicit_folder.empty()) folders.push_back(explicit_folder);
  if (const std::string prefix = environment("TESSDATA_PREFIX"); !prefix.empty()) {
    folders.push_back(prefix);
    folders.push_back(prefix + "/tessdata");  // What the variable meant before Tesseract 4.
  }
  if (const std::string data = environment("XDG_DATA_HOME"); data.starts_with('/')) {
    folders.push_back(data + "/recto/tessdata");
  } else if (const std::string home = environment("HOME"); !home.empty()) {
    folders.push_back(home + "/.local/share/recto/tessdata");
  }
  folders.insert(folders.end(), system_folders.begin(), system_folders.end());
  return folders;
}

std::string find_model(std::string_view language, std::span<const std::string> folders) {
  std::string path = look_up(language, folders);
  if (path.empty()) not_found(language, folders);
  return path;
}

std::vector<std::string> installed_languages(std::span<const std::string> folders) {
  std::vector<std::string> names;
  for (const std::string& folder : folders) {
    list_folder(folder, "", names);
    list_folder(fs::path(folder) / script_prefix, script_prefix, names);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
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

std::vector<NamedModel> load_languages(std::string_view languages,
                                       std::span<const std::string> folders, const Limits& limits) {
  Request request;
  request.add(languages);
  const size_t named_by_user = request.wanted.size();

  std::vector<NamedModel> models;
  for (size_t i = 0; i < request.wanted.size(); ++i) {
    const std::string name = request.wanted[i];
    if (std::ranges::count(request.refused, name) > 0) continue;
    const std::string path = i < named_by_user ? find_model(name, folders) : look_up(name, folders);
    if (path.empty()) continue;
    models.push_back({name.ends_with(extension) ? fs::path(name).stem().string() : name,
                      load_model(path, limits)});
    request.add(models.back().model.config().sublanguages);
  }
  if (models.empty()) {
    throw Error(Status::argument, "'" + std::string(languages) + "' names no language",
                "write it like eng or eng+deu");
  }
  return models;
}

}  // namespace recto
