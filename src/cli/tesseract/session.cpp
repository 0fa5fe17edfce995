#include "cli/tesseract/session.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "cli/common/limits.hpp"
#include "cli/common/pictures.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/tesseract/configs.hpp"

namespace recto::cli {
namespace {

struct Output {
  std::string_view variable;
  std::string_view format;
  // With this variable set as well, that format takes its place.
  std::string_view variant_variable{};
  std::string_view variant{};
};

// In the order in which Tesseract writes them to one stream.
constexpr Output outputs[] = {
    {"tessedit_create_hocr", "hocr"},
    {"tessedit_create_alto", "alto"},
    {"tessedit_create_page_xml", "page"},
    {"tessedit_create_tsv", "tsv"},
    {"tessedit_create_pdf", "pdf", "textonly_pdf", "pdf-text"},
    {"tessedit_write_unlv", "unlv"},
    {"tessedit_create_lstmbox", "lstmbox"},
    {"tessedit_create_boxfile", "box"},
    {"tessedit_create_wordstrbox", "wordstrbox"},
    {"recto_create_json", "json"},
    {"recto_create_markdown", "md"},
    {"tessedit_create_txt", "txt", "preserve_interword_spaces", "spaced"},
};

constexpr std::string_view training_variables[] = {
    "tessedit_train_line_recognizer", "tessedit_train_from_boxes", "tessedit_ambigs_training",
    "tessedit_make_boxes_from_boxes"};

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

Session::Session(Arguments arguments, const Cancel& interruption)
    : arguments_(std::move(arguments)), interruption_(interruption) {
  const std::vector<std::string> folders = model_folders(folder_options());
  const auto existing = std::ranges::find_if(folders, is_folder);
  data_folder_ = existing != folders.end() ? *existing : folders.front();

  std::vector<std::string> complaints;
  variables_ = collect_variables(arguments_, data_folder_, complaints);
  if (const std::string path = variables_.text("debug_file"); !path.empty()) {
    check_replaceable(path);
    log_ = Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!log_) throw_system_error(path, "write");
  }
  for (const std::string& complaint : complaints) log(complaint);
  if (!arguments_.data_folder.empty() && data_folder_ != arguments_.data_folder &&
      arguments_.action == Arguments::Action::read) {
    log("Warning: " + arguments_.data_folder + " is no folder; looking in " + data_folder_);
  }
}

EngineOptions Session::folder_options() const {
  EngineOptions options;
  options.model_folder(arguments_.data_folder);
  return options;
}

int Session::page_mode() const {
  constexpr int unset = 6;  // The variable's default, with which Tesseract obeys --psm.
  const int mode = variables_.number("tessedit_pageseg_mode", 0, last_mode);
  return mode == unset ? arguments_.page_mode : mode;
}

// As in Tesseract, a list that cannot be read does not stop the run.
void Session::load_hints(EngineOptions& options, recto_hint_kind kind, const std::string& stem,
                         std::string_view languages) const {
  std::string path = variables_.text(stem + "_file");
  if (const std::string suffix = variables_.text(stem + "_suffix");
      path.empty() && !suffix.empty()) {
    path = data_folder_ + '/' + std::string(take_until(languages, '+')) + '.' + suffix;
  }
  try {
    if (!path.empty()) options.load_hints(kind, path);
  } catch (const Error& error) {
    log(std::string("Error: failed to load ") + error.what());
  }
}

Engine Session::load_engine(const std::string& languages) const {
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

ReadOptions Session::read_options() const {
  const std::string name = variables_.text("recto_effort");
  const std::optional<recto_effort> effort = parse_effort(name);
  if (!effort) {
    throw UsageError("Error, recto_effort is " + in_quotes(name) + "; give fast, normal or best");
  }
  ReadOptions options;
  options.layout(layout_for(page_mode())).effort(*effort).cancel(interruption_);
  if (!variables_.text("recto_timeout").empty()) {
    options.timeout(std::chrono::milliseconds(variables_.amount("recto_timeout", 1000)));
  }
  const std::string zones =
      std::filesystem::path(arguments_.input.value_or("")).replace_extension(".uzn").string();
  if (page_mode() > automatic_mode && file_id(zones)) {
    add_zones(zones, options);
    log("UZN file " + zones + " loaded.");
  }
  return options;
}

WriterOptions Session::writer_options() const {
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

std::vector<Target> Session::targets() const {
  for (const std::string_view variable : training_variables) {
    if (!variables_.flag(variable)) continue;
    throw UsageError("Error, recto-tesseract does not write training files (" +
                     std::string(variable) + "); use recto-train lines and fit, or Tesseract");
  }
  std::vector<Target> targets;
  for (const Output& output : outputs) {
    const bool is_fallback = output.format == "txt" && targets.empty();
    if (!is_fallback && !variables_.flag(output.variable)) continue;
    const std::string format(variables_.flag(output.variant_variable) ? output.variant
                                                                      : output.format);
    const std::string path = output_path(extension_of(std::string(output.format)));
    if (path != "-" && std::ranges::count(targets, path, &Target::path) > 0) {
      throw UsageError("Error, " + path + ": two formats would write it; ask for one at a time");
    }
    targets.push_back({format, path});
  }
  if (variables_.flag("tessedit_write_images")) {  // A file, even beside standard output.
    targets.push_back({"ink", arguments_.output_base.value_or("") + extension_of("ink")});
  }
  return targets;
}

std::string Session::output_path(std::string_view extension) const {
  if (arguments_.output_base == "-" || arguments_.output_base == "stdout") return "-";
  return arguments_.output_base.value_or("") + std::string(extension);
}

void Session::check_replaceable(const std::string& path) const {
  if (path == "-" || !file_id(path)) return;
  std::vector<std::string> inputs = arguments_.configs;
  inputs.insert(inputs.end(), {arguments_.input.value_or(""), variables_.text("user_words_file"),
                               variables_.text("user_patterns_file")});
  for (const std::string& input : inputs) {
    if (file_id(input) != file_id(path)) continue;
    throw UsageError("Error, " + input + ": this input would be overwritten; choose another name");
  }
  if (variables_.flag("recto_force") || is_signed(path, "/Producer (Tesseract")) return;
  cli::check_replaceable(path, "choose another name, or add -c recto_force=1");
}

void Session::log(const std::string& line) const {
  write_line(log_ ? log_.get() : STDERR_FILENO, line);
}

void Session::fail(const Error& error) {
  if (error.status() == RECTO_ERR_CANCELLED) throw error;
  // With these words OCRmyPDF leaves the page out and keeps the rest of the document.
  const char* const kind = error.status() == RECTO_ERR_LIMIT ? "Image too large: " : "Error, ";
  write_line(STDERR_FILENO, kind + message_of(error, &LimitName::variable));
  failed_ = true;
}

}  // namespace recto::cli
