#include "cli/tesseract/configs.hpp"

#include <recto/recto.hpp>

#include <unistd.h>

#include <algorithm>

#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

struct Config {
  std::string_view name;
  std::string_view text;
  std::string_view help{};  // Empty for those that are only accepted.
};

// Built in, so that a folder of nothing but models is enough.
constexpr Config built_in[] = {
    {"txt", "tessedit_create_txt 1", "write text, as is the default; formats add up"},
    {"hocr", "tessedit_create_hocr 1\nhocr_font_info 0", "write hOCR"},
    {"tsv", "tessedit_create_tsv 1", "write a table of words"},
    {"pdf", "tessedit_create_pdf 1", "write a searchable PDF"},
    {"alto", "tessedit_create_alto 1", "write ALTO"},
    {"page", "tessedit_create_page_xml 1", "write PAGE XML, a file for each page"},
    {"makebox", "tessedit_create_boxfile 1", "write a box for each character"},
    {"lstmbox", "tessedit_create_lstmbox 1", "write characters with the box of their line"},
    {"wordstrbox", "tessedit_create_wordstrbox 1", "write a box for each line"},
    {"unlv", "tessedit_write_unlv 1", "write UNLV text"},
    {"json", "recto_create_json 1", "write the whole result as JSON"},
    {"markdown", "recto_create_markdown 1", "write Markdown"},
    {"digits", "tessedit_char_whitelist 0123456789-.", "read only digits, hyphens and full stops"},
    {"quiet", "debug_file /dev/null", "print no warnings or progress"},
    {"logfile", "debug_file tesseract.log", "write those to tesseract.log"},
    {"get.images", "tessedit_write_images 1", "write the black and white page as a TIFF"},
    {"batch", ""},
    {"nobatch", ""},
    {"batch.nochop", ""},
    {"lstm.train", "tessedit_train_line_recognizer 1"},
    {"box.train", "tessedit_train_from_boxes 1"},
    {"box.train.stderr", "tessedit_train_from_boxes 1"},
    {"ambigs.train", "tessedit_ambigs_training 1"},
    {"rebox", "tessedit_make_boxes_from_boxes 1"},
    {"linebox", "tessedit_make_boxes_from_boxes 1"},
};

std::optional<std::vector<std::string>> find_config(const std::string& name,
                                                    const std::string& data_folder) {
  for (const char* folder : {"/configs/", "/tessconfigs/"}) {
    const std::string path = (data_folder + folder).append(name);
    if (file_id(path)) return read_lines(path);
  }
  const auto* const found = std::ranges::find(built_in, name, &Config::name);
  if (found != std::end(built_in)) return text_lines(found->text, name);
  if (access(name.c_str(), R_OK) == 0 && !is_folder(name)) return read_lines(name);
  return std::nullopt;
}

}  // namespace

std::string config_help() {
  std::string text;
  for (const Config& config : built_in) {
    if (!config.help.empty())
      text += option_help(0, nullptr, std::string(config.name), config.help);
  }
  return text;
}

void apply_config(const std::vector<std::string>& lines, Variables& variables,
                  std::vector<std::string>& warnings) {
  constexpr std::string_view blanks = " \t";
  for (const std::string& line : lines) {
    const size_t start = line.find_first_not_of(blanks);
    if (start == std::string::npos || line[start] == '#') continue;
    const size_t end = std::min(line.find_first_of(blanks, start), line.size());
    const std::string name = line.substr(start, end - start);
    const size_t value = std::min(line.find_first_not_of(blanks, end), line.size());
    // OCRmyPDF knows these words, and stops to tell its user of the faulty file.
    if (!variables.set(name, line.substr(value))) {
      warnings.push_back("Warning: Parameter not found: " + name);
    }
  }
}

void apply_config(const std::string& name, const std::string& data_folder, Variables& variables,
                  std::vector<std::string>& warnings) {
  if (const auto lines = find_config(name, data_folder)) {
    apply_config(*lines, variables, warnings);
  } else {
    warnings.push_back("read_params_file: Can't open " + name);
  }
}

Variables collect_variables(const Arguments& arguments, const std::string& data_folder,
                            std::vector<std::string>& warnings) {
  Variables variables;
  for (const std::string& name : arguments.configs) {
    apply_config(name, data_folder, variables, warnings);
  }
  for (const auto& [name, value] : arguments.assignments) {
    if (variables.set(name, value)) continue;
    warnings.push_back("Warning: The parameter " + in_quotes(name) + " was not found.");
  }
  for (const auto& [name, value] : arguments.overrides) variables.set(name, value);
  return variables;
}

}  // namespace recto::cli
