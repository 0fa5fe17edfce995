#include "cli/tesseract/session.hpp"

#include <unistd.h>

#include <algorithm>

#include "cli/common/limits.hpp"
#include "cli/common/program.hpp"
#include "cli/tesseract/configs.hpp"

namespace recto::cli {
namespace {

struct Output {
  std::string_view variable;
  std::string_view format;
};

// In the order in which Tesseract writes them to one stream.
constexpr Output outputs[] = {
    {"tessedit_create_hocr", "hocr"},
    {"tessedit_create_alto", "alto"},
    {"tessedit_create_page_xml", "page"},
    {"tessedit_create_tsv", "tsv"},
    {"tessedit_create_pdf", "pdf"},
    {"tessedit_write_unlv", "unlv"},
    {"tessedit_create_lstmbox", "lstmbox"},
    {"tessedit_create_boxfile", "box"},
    {"tessedit_create_wordstrbox", "wordstrbox"},
    {"recto_create_json", "json"},
    {"recto_create_markdown", "md"},
    {"tessedit_create_txt", "txt"},
};

constexpr std::string_view training_variables[] = {
    "tessedit_train_line_recognizer", "tessedit_train_from_boxes", "tessedit_ambigs_training",
    "tessedit_make_boxes_from_boxes"};

}  // namespace

Session::Session(Arguments arguments, const Cancel& interruption)
    : Settings(arguments.data_folder),
      arguments_(std::move(arguments)),
      interruption_(interruption) {
  std::vector<std::string> complaints;
  variables() = collect_variables(arguments_, data_folder(), complaints);
  check_replaceable(variables().text("debug_file"));
  open_log();
  for (const std::string& complaint : complaints) log(complaint);
  if (arguments_.action == Arguments::Action::read) warn_of_missing_folder();
}

int Session::page_mode() const {
  constexpr int unset = 6;  // The variable's default, with which Tesseract obeys --psm.
  const int mode = variables().number("tessedit_pageseg_mode", 0, last_mode);
  return mode == unset ? arguments_.page_mode : mode;
}

ReadOptions Session::read_options() const {
  ReadOptions options = read_options_for(page_mode(), arguments_.input.value_or(""));
  options.cancel(interruption_);
  return options;
}

std::vector<Target> Session::targets() const {
  for (const std::string_view variable : training_variables) {
    if (!variables().flag(variable)) continue;
    throw UsageError("Error, recto-tesseract does not write training files (" +
                     std::string(variable) + "); use recto-train lines and fit, or Tesseract");
  }
  std::vector<Target> targets;
  for (const Output& output : outputs) {
    const bool is_fallback = output.format == "txt" && targets.empty();
    if (!is_fallback && !variables().flag(output.variable)) continue;
    const std::string path = output_path(extension_of(std::string(output.format)));
    if (path != "-" && std::ranges::count(targets, path, &Target::path) > 0) {
      throw UsageError("Error, " + path + ": two formats would write it; ask for one at a time");
    }
    targets.push_back({variant_of(output.format), path});
  }
  if (variables().flag("tessedit_write_images")) {  // A file, even beside standard output.
    targets.push_back({"ink", arguments_.output_base.value_or("") + extension_of("ink")});
  }
  return targets;
}

std::string Session::output_path(std::string_view extension) const {
  if (arguments_.output_base == "-" || arguments_.output_base == "stdout") return "-";
  return arguments_.output_base.value_or("") + std::string(extension);
}

void Session::check_replaceable(const std::string& path) const {
  std::vector<std::string> inputs = arguments_.configs;
  inputs.push_back(arguments_.input.value_or(""));
  check_output(path, inputs, "add -c recto_force=1");
}

void Session::fail(const Error& error) {
  if (error.status() == RECTO_ERR_CANCELLED) throw error;
  // With these words OCRmyPDF leaves the page out and keeps the rest of the document.
  const char* const kind = error.status() == RECTO_ERR_LIMIT ? "Image too large: " : "Error, ";
  write_line(STDERR_FILENO, kind + message_of(error, &LimitName::variable));
  failed_ = true;
}

}  // namespace recto::cli
