#include "cli/tesseract/input.hpp"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "cli/common/program.hpp"

namespace recto::cli {
namespace {

// Tesseract takes whatever is not an image for a list. Here a list must name a file that exists,
// so that a damaged image is reported as one. Nothing if it is no list.
std::optional<std::vector<std::string>> as_list(std::string_view bytes, const std::string& name) {
  try {
    std::vector<std::string> paths = listed_paths(bytes, name);
    const auto exists = [](const std::string& path) { return access(path.c_str(), F_OK) == 0; };
    if (std::ranges::any_of(paths, exists)) return paths;
  } catch (const Error&) {
    const auto is_binary = [](char c) { return (c > 0 && c < '\t') || (c > '\r' && c < ' '); };
    if (std::ranges::none_of(bytes, is_binary)) throw;  // Text in an encoding that is refused.
  }
  return std::nullopt;
}

PageChoice choice_for(const Variables& variables) {
  const int only = variables.number("tessedit_page_number", -1, INT_MAX);
  return {.is_wanted = [only](const InputPage& p) { return only < 0 || p.number == size_t(only); },
          .max_pages = variables.amount("recto_max_pages", 1)};
}

}  // namespace

Input::Input(const Settings& settings, std::string name, std::vector<Target> outputs)
    : settings_(settings),
      name_(std::move(name)),
      outputs_(std::move(outputs)),
      pages_(choice_for(settings.variables())) {}

void Input::add_input() {
  const std::string path = name_ == "stdin" ? "-" : name_;
  std::optional<std::string> bytes;  // Of a stream, which can be read only once.
  if (path == "-" || !file_id(path)) bytes = read_input(path);
  try {
    add(name_,
        bytes ? Image::from_memory(bytes->data(), bytes->size(), name_) : Image::open(name_));
  } catch (const Error& error) {
    if (error.status() != RECTO_ERR_BAD_IMAGE) throw;
    const auto paths = as_list(bytes ? *bytes : read_input(path), name_);
    if (!paths) throw;
    for (const std::string& listed : *paths) add(listed);
  }
}

bool Input::add_next_line() {
  std::string line;
  int c = 0;
  while ((c = std::getchar()) != '\n' && c != EOF) line += char(c);
  check_interruption();
  for (const std::string& path : listed_paths(line, "standard input")) add(path);
  return c != EOF;
}

void Input::add(const std::string& path, const std::optional<Image>& image) {
  for (const Target& output : outputs_) {
    if (!file_id(path) || file_id(path) != file_id(output.path)) continue;
    throw UsageError("Error, " + path + ": this input would be overwritten; change OUTBASE");
  }
  is_list_ = !image;
  pages_.add(is_list_ && path == "-" ? "./-" : path, image);
}

// In Tesseract's words, and by its two ways of counting.
void Input::announce(const InputPage& page) const {
  if (page.error) return;
  if (is_list_) return settings_.log("Page " + std::to_string(page.number) + " : " + page.file);
  if (page.image->page_count() > 1) settings_.log("Page " + std::to_string(page.number + 1));
}

}  // namespace recto::cli
