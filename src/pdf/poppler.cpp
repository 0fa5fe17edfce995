#include "pdf/poppler.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/integer.hpp"
#include "base/module.hpp"
#include "base/text.hpp"
#include "pdf/child_process.hpp"

namespace recto::pdf {
namespace {

std::string decimal(int64_t thousandths) {
  return std::to_string(thousandths / 1000) + '.' +
         std::to_string(1000 + thousandths % 1000).substr(1);
}

// Warnings are about things that Poppler has drawn all the same.
std::string first_error(std::string_view messages) {
  while (!messages.empty()) {
    const std::string_view line = take_until(messages, '\n');
    if (line.find("Warning") == std::string_view::npos) return std::string(line.substr(0, 200));
  }
  return {};
}

[[noreturn]] void throw_failed(const std::string& program, const std::string& detail) {
  throw Error(Status::bad_image, program + " failed on the page (" + detail + ")",
              "check that a viewer shows it");
}

ChildResult run(std::vector<std::string> command, std::string_view pdf, size_t most_output,
                const Deadline& deadline) {
  using Ending = ChildResult::Ending;
  ChildResult result = run_child(command, pdf, most_output, deadline);
  std::string program = "Poppler's " + command[0];
  if (result.ending == Ending::not_installed) {
    // Only a build with --with-pdfium has this program.
    command.insert(command.begin(), module_file("pdfium"));
    result = run_child(command, pdf, most_output, deadline);
    if (result.ending != Ending::not_installed) program = "PDFium";
  }
  if (result.ending == Ending::not_installed) {
    throw Error(Status::unsupported, "a page that is more than a scan needs " + program,
                "install poppler-utils (with Homebrew, poppler)");
  }
  if (result.ending == Ending::too_much_output) throw_failed(program, "it would not stop writing");
  if (result.ending == Ending::failure) {
    const std::string complaint = first_error(result.errors);
    throw_failed(program, complaint.empty() ? "it ended early" : complaint);
  }
  return result;
}

int integer_in(std::string_view text) {
  constexpr int farthest = 4'000'000;
  int value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return std::clamp(value, -farthest, farthest);
}

// Rounded to the nearest integer.
int attribute(std::string_view tag, std::string_view start) {
  const size_t at = tag.find(start);
  if (at == std::string_view::npos) return 0;
  tag.remove_prefix(at + start.size());
  std::string_view number = take_until(tag, '"');
  const int whole = integer_in(take_until(number, '.'));
  return whole + int(whole >= 0 && !number.empty() && number[0] >= '5');
}

std::string unescaped(std::string_view text) {
  constexpr std::pair<std::string_view, char> entities[] = {
      {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
  std::string plain(take_until(text, '&'));
  while (!text.empty()) {
    const std::string_view name = take_until(text, ';');
    for (const auto& [entity, character] : entities) {
      if (entity == name) plain += character;
    }
    plain += take_until(text, '&');
  }
  return plain;
}

}  // namespace

Rendering::Rendering(std::string_view pdf, int pages, Scale scale, Point size,
                     const Deadline& deadline) {
  constexpr int slack = 16;  // Poppler works out the size for itself.
  const size_t most = (size_t(size.x + slack) * size_t(size.y + slack) * 3 + 64) * size_t(pages);
  ChildResult result = run({"pdftoppm", "-rx", decimal(scale.x), "-ry", decimal(scale.y), "-l",
                            std::to_string(pages), "-"},
                           pdf, most, deadline);
  files_ = std::move(result.output);
  complaint_ = first_error(result.errors);
  for (std::string_view rest = files_; int(pages_.size()) < pages;) {
    const bool is_ppm = take_until(rest, '\n') == "P6";
    const Point found = {integer_in(take_until(rest, ' ')), integer_in(take_until(rest, '\n'))};
    take_until(rest, '\n');
    const bool fits =
        pages_.empty() ? std::abs(found.x - size.x) <= slack && std::abs(found.y - size.y) <= slack
                       : found == pages_[0].size;
    const int64_t bytes = int64_t{3} * found.x * found.y;
    if (!is_ppm || !fits || found.x <= 0 || found.y <= 0 || bytes > int64_t(rest.size())) {
      throw_failed("drawing", complaint_.empty() ? "its image is not whole" : complaint_);
    }
    auto* const start = reinterpret_cast<uint8_t*>(files_.data());
    pages_.push_back({start + (files_.size() - rest.size()), found});
    rest.remove_prefix(size_t(bytes));
  }
}

RgbImage Rendering::page(int number) const {
  return size_t(number) <= pages_.size() ? pages_[size_t(number - 1)] : RgbImage{};
}

std::span<const uint8_t> Rendering::first_file() const {
  return {reinterpret_cast<const uint8_t*>(files_.data()), pages_[0].at(0, pages_[0].size.y)};
}

std::vector<ListedWord> parse_word_list(std::string_view xml) {
  std::vector<ListedWord> words;
  int line = 0;
  for (take_until(xml, '<'); !xml.empty();) {
    const std::string_view tag = take_until(xml, '>');
    const std::string_view text = take_until(xml, '<');
    line += int(tag.starts_with("line"));
    if (!tag.starts_with("word")) continue;
    words.push_back({unescaped(text),
                     {attribute(tag, "xMin=\""), attribute(tag, "yMin=\""),
                      attribute(tag, "xMax=\""), attribute(tag, "yMax=\"")},
                     line});
  }
  return words;
}

std::vector<ListedWord> list_words(std::string_view pdf, int page, Scale scale,
                                   const Deadline& deadline) {
  constexpr size_t longest_list = 32 << 20;  // Over 200,000 words.
  const std::string number = std::to_string(page);
  const ChildResult result = run({"pdftotext", "-bbox-layout", "-enc", "UTF-8", "-r",
                                  decimal(scale.x), "-f", number, "-l", number, "-", "-"},
                                 pdf, longest_list, deadline);
  std::vector<ListedWord> words = parse_word_list(result.output);
  for (ListedWord& word : words) {
    for (int* y : {&word.box.top, &word.box.bottom})
      *y = int(divide_rounding(*y * scale.y, scale.x));
  }
  return words;
}

}  // namespace recto::pdf
