#include "cli/tesseract/settings.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "cli/common/limits.hpp"
#include "cli/common/pictures.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

recto_layout layout_for(int page_mode) {
  if (page_mode == 4) return RECTO_LAYOUT_COLUMN;
  if (page_mode == 5) return RECTO_LAYOUT_VERTICAL_BLOCK;
  if (page_mode == 6) return RECTO_LAYOUT_BLOCK;
  if (page_mode >= 7 && page_mode <= 10) return RECTO_LAYOUT_LINE;
  if (page_mode == 11 || page_mode == 12) return RECTO_LAYOUT_SPARSE;
  return page_mode == 13 ? RECTO_LAYOUT_RAW_LINE : RECTO_LAYOUT_AUTO;
}

// Each line is "LEFT TOP WIDTH HEIGHT LABEL", and each zone is read as one block.
void add_zones(const std::string& path, ReadOptions& options) {
  for (const std::string& line : read_lines(path)) {
    std::vector<std::string_view> fields = split(line);
    if (fields.empty()) continue;
    fields.resize(4);
    const auto field = [&](size_t index, int least) {
      if (const auto number = parse_integer(fields[index], least, 1 << 29)) return int32_t(*number);
      throw UsageError("Error, " + path + ": " + in_quotes(line) +
                       " is no zone; write LEFT TOP WIDTH HEIGHT LABEL");
    };
    const int32_t left = field(0, 0);
    const int32_t top = field(1, 0);
    options.layout(RECTO_LAYOUT_BLOCK)
        .add_region({left, top, left + field(2, 1), top + field(3, 1)});
  }
}

// Clients look for these words.
std::string failed_loading(std::string_view language, const Error& error) {
  return "Failed loading language " + in_quotes(language) + ": " +
         message_of(error, &LimitName::variable);
}

}  // namespace

Settings::Settings(std::string folder) : given_folder_(std::move(folder)) {
  const std::vector<std::string> folders = model_folders(folder_options());
  const auto existing = std::ranges::find_if(folders, is_folder);
  data_folder_ = existing != folders.end() ? *existing : folders.front();
}

void Settings::warn_of_missing_folder() const {
  if (given_folder_.empty() || data_folder_ == given_folder_) return;
  log("Warning: " + given_folder_ + " is no folder; looking in " + data_folder_);
}

EngineOptions Settings::folder_options() const {
  EngineOptions options;
  options.model_folder(given_folder_);
  return options;
}

std::vector<std::string> Settings::available_languages() const {
  std::vector<std::string> languages = installed_languages(folder_options());
  // Clients offer orientation only if they see it. Recto needs no such file.
  const auto place = std::ranges::lower_bound(languages, "osd");
  if (place == languages.end() || *place != "osd") languages.insert(place, "osd");
  return languages;
}

bool Settings::is_engine_variable(std::string_view name) {
  constexpr std::string_view prefixes[] = {"tessedit_char_", "load_", "recto_max_", "user_words",
                                           "user_patterns"};
  return std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

// As in Tesseract, a list that cannot be read does not stop the run.
void Settings::load_hints(EngineOptions& options, recto_hint_kind kind, const std::string& stem,
                          std::string_view languages) const {
  std::string path = variables_.text(stem + "_file");
  if (const std::string suffix = variables_.text(stem + "_suffix");
      path.empty() && !suffix.empty()) {
    const std::string_view first = languages == "auto" ? "eng" : take_until(languages, '+');
    path = data_folder_ + '/' + std::string(first) + '.' + suffix;
  }
  try {
    if (!path.empty()) options.load_hints(kind, path);
  } catch (const Error& error) {
    log(std::string("Error: failed to load ") + error.what());
  }
}

Engine Settings::load_engine(const std::string& languages) const {
  EngineOptions options = folder_options();
  options.characters(RECTO_WHITELIST, variables_.text("tessedit_char_whitelist"))
      .characters(RECTO_BLACKLIST, variables_.text("tessedit_char_blacklist"))
      .characters(RECTO_UNBLACKLIST, variables_.text("tessedit_char_unblacklist"))
      .use_dictionary(RECTO_DICTIONARY_WORDS, variables_.flag("load_system_dawg"))
      .use_dictionary(RECTO_DICTIONARY_NUMBERS, variables_.flag("load_number_dawg"))
      .use_dictionary(RECTO_DICTIONARY_PUNCTUATION, variables_.flag("load_punc_dawg"));
  for (const LimitName& name : limit_names) {
    options.limit(name.limit, variables_.amount(name.variable, name.unit));
  }
  load_hints(options, RECTO_USER_WORD, "user_words", languages);
  load_hints(options, RECTO_USER_PATTERN, "user_patterns", languages);
  try {
    return Engine(options.languages(languages));
  } catch (const Error& error) {
    if (error.status() == RECTO_ERR_ARGUMENT) throw;
    // Finds out which of them load, one by one.
    std::string usable;
    std::vector<std::string> complaints;
    bool any_loads = false;
    for (const std::string_view part : split(languages, "+")) {
      const std::string language(part);
      try {
        if (!language.starts_with('~')) {  // That only leaves a language out.
          const Engine trial(options.languages(language));
          any_loads = true;
        }
        usable += language + '+';
      } catch (const Error& cause) {
        if (language != "osd") complaints.push_back(failed_loading(language, cause));
      }
    }
    if (!any_loads) {
      throw UsageError("Could not initialize tesseract. " + failed_loading(languages, error));
    }
    for (const std::string& complaint : complaints) log(complaint);
    return Engine(options.languages(usable));
  }
}

ReadOptions Settings::read_options_for(int page_mode, const std::string& input) const {
  const std::string name = variables_.text("recto_effort");
  const std::optional<recto_effort> effort = parse_effort(name);
  if (!effort) {
    throw UsageError("Error, recto_effort is " + in_quotes(name) + "; give fast, normal or best");
  }
  ReadOptions options;
  options.layout(layout_for(page_mode)).effort(*effort);
  if (!variables_.text("recto_timeout").empty()) {
    options.timeout(std::chrono::milliseconds(variables_.amount("recto_timeout", 1000)));
  }
  const std::string zones = std::filesystem::path(input).replace_extension(".uzn").string();
  if (page_mode > automatic_mode && file_id(zones)) {
    add_zones(zones, options);
    log("UZN file " + zones + " loaded.");
  }
  return options;
}

WriterOptions Settings::writer_options() const {
  WriterOptions options;
  options.title(variables_.text("document_title"))
      .comment(std::string(signature))
      .page_separator(variables_.text("page_separator"))
      .resolution(variables_.number("user_defined_dpi", 0, 100'000))
      .flag(RECTO_WRITE_CHARACTER_BOXES, variables_.flag("hocr_char_boxes"))
      .flag(RECTO_WRITE_FONT_SIZES, variables_.flag("hocr_font_info"))
      .flag(RECTO_WRITE_STORED_FRAME);  // OCRmyPDF lays the text over the original.
  return options;
}

std::string Settings::variant_of(std::string_view format) const {
  if (format == "pdf" && variables_.flag("textonly_pdf")) return "pdf-text";
  if (format == "txt" && variables_.flag("preserve_interword_spaces")) return "spaced";
  return std::string(format);
}

void Settings::check_output(const std::string& path, std::vector<std::string> inputs,
                            const std::string& how_to_force) const {
  if (path == "-" || !file_id(path)) return;
  inputs.insert(inputs.end(),
                {variables_.text("user_words_file"), variables_.text("user_patterns_file")});
  for (const std::string& input : inputs) {
    if (file_id(input) != file_id(path)) continue;
    throw UsageError("Error, " + input + ": this input would be overwritten; choose another name");
  }
  if (variables_.flag("recto_force") || is_signed(path, "/Producer (Tesseract")) return;
  check_replaceable(path, "choose another name, or " + how_to_force);
}

void Settings::open_log() {
  log_ = Descriptor();
  const std::string path = variables_.text("debug_file");
  if (path.empty()) return;
  log_ = Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!log_) throw_system_error(path, "write");
}

void Settings::log(const std::string& line) const {
  write_line(log_ ? log_.get() : STDERR_FILENO, line);
}

void Settings::log_warnings(const Page& page, const std::string& name) const {
  for (const Warning& warning : page.warnings()) {
    const std::string line = "Warning: " + name + ": " + std::string(warning.message);
    // Clients throw the text away after a failure, so damage is a warning, which debug_file
    // cannot hide.
    warning.kind == RECTO_WARNING_DAMAGED_IMAGE ? write_line(STDERR_FILENO, line) : log(line);
  }
}

}  // namespace recto::cli
