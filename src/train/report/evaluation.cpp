#include "train/report/evaluation.hpp"

#include <algorithm>
#include <span>

#include "base/unicode.hpp"
#include "output/encode.hpp"
#include "output/escape.hpp"
#include "train/report/plain_text.hpp"
#include "train/truth/bidi.hpp"

namespace recto::train {
namespace {

constexpr size_t confusions_shown = 12;

constexpr std::string_view style = R"(
body { font: 15px/1.45 sans-serif; color: #222; background: white; max-width: 70em;
       margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.4em; overflow-wrap: anywhere }
h2 { font-size: 1.1em; margin-top: 2em }
th, td { text-align: left; vertical-align: baseline; padding: .1em 1.2em .1em 0 }
th { font-weight: normal; color: #666; white-space: nowrap }
figure { margin: 0; padding: .8em 0; border-top: 1px solid #ddd }
figcaption { color: #666; font-size: .85em; overflow-wrap: anywhere }
img { display: block; max-width: 100%; max-height: 64px; margin: .3em 0 }
.text { font: 20px/1.4 serif; white-space: pre-wrap }
ins, del { text-decoration: none }
ins { background: #bfe6ff }
del { background: #ffd0b0 }
ins:empty, del:empty { padding: 0 1px }
)";

std::string base64(std::span<const uint8_t> bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t start = 0; start < bytes.size(); start += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - start);
    uint32_t group = 0;
    for (size_t i = 0; i < count; ++i) group |= uint32_t{bytes[start + i]} << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i) text += i <= count ? digits[group >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string rate(Errors errors) {
  return fixed(errors.percent(), 2) + "% (" + std::to_string(errors.edits) + " of " +
         std::to_string(errors.length) + ')';
}

std::string shown(std::string_view text) {
  return text.empty() ? "nothing" : '\'' + visible(text) + '\'';
}

// A row of the table under a line, with its wrong runs inside `tag`.
std::string marked_row(const std::string& heading, std::span<const AlignedRun> runs,
                       std::u32string AlignedRun::*side, const std::string& tag,
                       bool right_to_left) {
  std::string row =
      "<tr><th>" + heading + "<td class=text dir=" + (right_to_left ? "rtl>" : "ltr>");
  for (const AlignedRun& run : runs) {
    const std::string text = xml_escaped(to_utf8(run.*side));
    row += run.edits == 0 ? text : '<' + tag + '>' + text + "</" + tag + '>';
  }
  return row + "</tr>\n";
}

}  // namespace

Evaluation::Evaluation(std::string model_name, size_t worst)
    : model_name_(std::move(model_name)), most_kept_(worst) {}

void Evaluation::add(const TruthLine& line, std::string_view reading) {
  const Errors errors = counter_.add(line.text, reading);
  const auto place = std::ranges::find_if(
      worst_, [&](const BadLine& other) { return other.errors.edits < errors.edits; });
  if (errors.edits == 0 || size_t(place - worst_.begin()) >= most_kept_) return;
  const Plane& pixels = line.pixels;
  worst_.insert(
      place, {line.origin, line.text, std::string(reading), errors,
              encode_png({pixels.row(0), pixels.size(), pixels.stride(), PixelFormat::grey, {}})});
  if (worst_.size() > most_kept_) worst_.pop_back();
}

std::vector<std::pair<std::string, std::string>> Evaluation::figures() const {
  std::vector<std::pair<std::string, std::string>> rows{
      {"Character error", rate(counter_.characters())},
      {"Word error", rate(counter_.words())},
      {"Lines", std::to_string(counter_.lines()) + " (" + std::to_string(counter_.perfect_lines()) +
                    " without an error)"}};
  if (left_out_ > 0) rows.emplace_back("Left out", std::to_string(left_out_));
  if (!unknown_.empty()) rows.emplace_back("Not in the model", character_list(unknown_));
  return rows;
}

std::string Evaluation::summary() const {
  std::string text;
  for (const auto& [name, value] : figures()) text += field(name, value);
  const std::vector<Confusion> confusions = counter_.confusions(confusions_shown);
  if (!confusions.empty()) text += "\nCommonest confusions:\n";
  for (const Confusion& confusion : confusions) {
    std::string count = std::to_string(confusion.count);
    count.insert(0, 7 - std::min<size_t>(count.size(), 7), ' ');
    text += count + "  " + shown(confusion.truth) + " read as " + shown(confusion.reading) + '\n';
  }
  return text;
}

std::string Evaluation::web_page() const {
  const std::string title = "Errors of " + xml_escaped(model_name_);
  std::string html =
      "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
      "<meta name=viewport content='width=device-width'>\n<title>" +
      title + "</title>\n<style>" + std::string(style) + "</style>\n<h1>" + title +
      "</h1>\n<table>\n";
  for (const auto& [name, value] : figures()) {
    html += "<tr><th>" + name + "<td>" + xml_escaped(value) + '\n';
  }
  html += "</table>\n";
  if (flawless()) return html;

  html += "<h2>Commonest confusions</h2>\n<table>\n<tr><th>Times<th>Truth<th>Read as\n";
  for (const Confusion& confusion : counter_.confusions(confusions_shown)) {
    html += "<tr><td>" + std::to_string(confusion.count) + "<td>" +
            xml_escaped(shown(confusion.truth)) + "<td>" + xml_escaped(shown(confusion.reading)) +
            '\n';
  }
  html += "</table>\n<h2>Worst lines</h2>\n";
  for (const BadLine& line : worst_) {
    const std::u32string truth = comparable(line.truth);
    const std::vector<AlignedRun> runs = align(truth, comparable(line.reading));
    const bool right_to_left = runs_right_to_left(truth);
    html += "<figure>\n<figcaption>" + xml_escaped(line.origin) + ": " + rate(line.errors) +
            "</figcaption>\n<img alt='The line as printed' src='data:image/png;base64," +
            base64(line.png) + "'>\n<table>\n" +
            marked_row("Truth", runs, &AlignedRun::truth, "ins", right_to_left) +
            marked_row("Read as", runs, &AlignedRun::reading, "del", right_to_left) +
            "</table>\n</figure>\n";
  }
  return html;
}

}  // namespace recto::train
