#include "cli/tesseract/variables.hpp"

#include <algorithm>

#include "cli/common/limits.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

struct Variable {
  std::string_view name;
  const char* default_value;
  std::string_view meaning;
};

constexpr Variable variables[] = {
    {"recto_effort", "normal", "fast, normal or best"},
    {"recto_force", "0", "Replace an image or PDF that no OCR run wrote"},
    {"recto_timeout", "", "Give up on a page after so many seconds"},
    {"recto_max_megapixels", "300", "Refuse larger pages"},
    {"recto_max_memory", "4096", "Refuse pages that need more MiB"},
    {"recto_max_pages", "100000", "Refuse longer files"},
    {"recto_max_line_length", "1000000", "Refuse pages with a line of more columns"},
    {"recto_max_model_size", "512", "Refuse models of more MiB"},
    {"tessedit_pageseg_mode", "6", "Page mode, in place of --psm unless it is 6"},
    {"tessedit_ocr_engine_mode", "3", "Engine mode, as --oem"},
    {"tessedit_page_number", "-1", "Read only this page, counted from 0"},
    {"stream_filelist", "0", "Take paths of images from standard input as they arrive"},
    {"user_defined_dpi", "0", "Resolution, as --dpi"},
    {"debug_file", "", "File for warnings and progress"},

    {"tessedit_char_whitelist", "", "Read only these characters"},
    {"tessedit_char_blacklist", "", "Never read these characters"},
    {"tessedit_char_unblacklist", "", "Read these in spite of the other two lists"},
    {"load_system_dawg", "1", "Use the model's words"},
    {"load_number_dawg", "1", "Use the model's patterns of numbers"},
    {"load_punc_dawg", "1", "Use the model's patterns of punctuation"},
    {"user_words_file", "", "As --user-words"},
    {"user_patterns_file", "", "As --user-patterns"},
    {"user_words_suffix", "", "Take user words from LANG.SUFFIX among the models"},
    {"user_patterns_suffix", "", "Take user patterns from LANG.SUFFIX among the models"},

    {"tessedit_create_txt", "0", "Write text"},
    {"tessedit_create_hocr", "0", "Write hOCR"},
    {"tessedit_create_tsv", "0", "Write TSV"},
    {"tessedit_create_pdf", "0", "Write a searchable PDF"},
    {"tessedit_create_alto", "0", "Write ALTO"},
    {"tessedit_create_page_xml", "0", "Write PAGE XML"},
    {"tessedit_create_boxfile", "0", "Write a box for each character"},
    {"tessedit_create_lstmbox", "0", "Write characters with the box of their line"},
    {"tessedit_create_wordstrbox", "0", "Write a box for each line"},
    {"tessedit_write_unlv", "0", "Write UNLV text"},
    {"tessedit_write_images", "0", "Write the black and white page to OUTBASE.processed.tif"},
    {"recto_create_json", "0", "Write the whole result as JSON"},
    {"recto_create_markdown", "0", "Write Markdown"},
    {"textonly_pdf", "0", "Leave the image out of the PDF"},
    {"preserve_interword_spaces", "0", "Keep the width of gaps in text"},
    {"page_separator", "\f", "What stands between pages of text"},
    {"hocr_char_boxes", "0", "Give each character's box in hOCR"},
    {"hocr_font_info", "0", "Give the size of the type in hOCR"},
    {"document_title", "", "Title in hOCR and PDF"},
};

const Variable* find_variable(std::string_view name) {
  const auto* const found = std::ranges::find(variables, name, &Variable::name);
  return found != std::end(variables) ? found : nullptr;
}

std::string_view default_of(std::string_view name) {
  const Variable* const variable = find_variable(name);
  return variable != nullptr ? variable->default_value : "";
}

}  // namespace

bool Variables::set(const std::string& name, const std::string& value) {
  if (find_variable(name) == nullptr && !is_ignored_variable(name)) return false;
  values_[name] = value;
  return true;
}

const char* Variables::find(std::string_view name) const {
  if (const auto found = values_.find(name); found != values_.end()) return found->second.c_str();
  const Variable* const variable = find_variable(name);
  return variable != nullptr ? variable->default_value : nullptr;
}

std::string Variables::text(std::string_view name) const {
  const char* const value = find(name);
  return value != nullptr ? value : "";
}

bool Variables::flag(std::string_view name) const {
  const std::string value = text(name);
  if (value.find_first_of("1TtYy") == 0) return true;
  return value.find_first_of("0FfNn") != 0 && default_of(name) == "1";
}

int Variables::number(std::string_view name, int least, int most) const {
  const std::string value = text(name);
  // What follows the whole number is passed over, as in the "300.0" that a script may compute.
  const std::string whole = value.substr(0, value.find_first_of(". \t"));
  const auto parsed = parse_integer(value.empty() ? default_of(name) : whole, least, most);
  if (parsed) return int(*parsed);
  throw UsageError("Error, " + std::string(name) + " is " + in_quotes(value) +
                   "; give a number from " + std::to_string(least) + " to " + std::to_string(most));
}

int64_t Variables::amount(std::string_view name, int64_t unit) const {
  if (const std::optional<int64_t> parsed = parse_amount(text(name), unit)) return *parsed;
  throw UsageError("Error, " + std::string(name) + " is " + in_quotes(text(name)) +
                   "; give a number above 0");
}

std::string Variables::table() const {
  std::string lines = "Tesseract parameters:\n";
  for (const Variable& variable : variables) {
    lines += std::string(variable.name) + '\t' + text(variable.name) + '\t' +
             std::string(variable.meaning) + '\n';
  }
  return lines;
}

}  // namespace recto::cli
