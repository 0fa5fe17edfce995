#include "cli/tesseract/configs.hpp"

#include <recto/recto.hpp>

#include <unistd.h>

#include <algorithm>

#include "cli/common/files.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

// Built in, so that a folder of nothing but models is enough.
constexpr std::pair<std::string_view, std::string_view> built_in[] = {
    {"txt", "tessedit_create_txt 1"},
    {"hocr", "tessedit_create_hocr 1\nhocr_font_info 0"},
    {"tsv", "tessedit_create_tsv 1"},
    {"pdf", "tessedit_create_pdf 1"},
    {"alto", "tessedit_create_alto 1"},
    {"page", "tessedit_create_page_xml 1"},
    {"makebox", "tessedit_create_boxfile 1"},
    {"lstmbox", "tessedit_create_lstmbox 1"},
    {"wordstrbox", "tessedit_create_wordstrbox 1"},
    {"unlv", "tessedit_write_unlv 1"},
    {"json", "recto_create_json 1"},
    {"markdown", "recto_create_markdown 1"},
    {"digits", "tessedit_char_whitelist 0123456789-."},
    {"quiet", "debug_file /dev/null"},
    {"logfile", "debug_file tesseract.log"},
    {"get.images", "tessedit_write_images 1"},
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
    if (file_id(path)) return text_lines(read_file(path), path);
  }
  const auto* const found = std::ranges::find(built_in, name, [](auto& c) { return c.first; });
  if (found != std::end(built_in)) return text_lines(found->second, name);
  if (access(name.c_str(), R_OK) == 0 && !is_folder(name)) return text_lines(read_file(name), name);
  return std::nullopt;
}

}  // namespace

void apply_config(const std::vector<std::string>& lines, Variables& variables,
                  std::vector<std::string>& complaints) {
  constexpr std::string_view blanks = " \t";
  for (const std::string& line : lines) {
    const size_t start = line.find_first_not_of(blanks);
    if (start == std::string::npos || line[start] == '#') continue;
    const size_t end = std::min(line.find_first_of(blanks, start), line.size());
    const std::string name = line.substr(start, end - start);
    const size_t value = std::min(line.find_first_not_of(blanks, end), line.size());
    // OCRmyPDF knows these words, and stops to tell its user of the faulty file.
    if (!variables.set(name, line.substr(value))) {
      complaints.push_back("Warning: Parameter not found: " + name);
    }
  }
}

Variables collect_variables(const Arguments& arguments, const std::string& data_folder,
                            std::vector<std::string>& complaints) {
  Variables variables;
  for (const std::string& name : arguments.configs) {
    if (const auto lines = find_config(name, data_folder)) {
      apply_config(*lines, variables, complaints);
    } else {
      complaints.push_back("read_params_file: Can't open " + name);
    }
  }
  for (const auto& [name, value] : arguments.assignments) {
    if (variables.set(name, value)) continue;
    complaints.push_back("Warning: The parameter " + in_quotes(name) + " was not found.");
  }
  return variables;
}

}  // namespace recto::cli
