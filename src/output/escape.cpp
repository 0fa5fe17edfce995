#include "output/escape.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace recto {
namespace {

// Copies `text`, except the code points for which `replace(point, out)` returns true.
template <typename Replace>
std::string rewritten(std::string_view text, Replace replace) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (!replace(point, out)) append_utf8(out, point);
  }
  return out;
}

bool is_control(char32_t point) {
  return point < U' ' || (point >= 0x7F && point < 0xA0) || point == 0x2028 || point == 0x2029;
}

std::string_view xml_replacement(char32_t point) {
  switch (point) {
    case U'&':
      return "&amp;";
    case U'<':
      return "&lt;";
    case U'>':
      return "&gt;";
    case U'"':
      return "&quot;";
    case U'\'':
      return "&#39;";
    // A parser turns these into spaces in an attribute.
    case U'\t':
      return "&#9;";
    case U'\n':
      return "&#10;";
    case U'\r':
      return "&#13;";
    default:
      return point < U' ' || point == 0xFFFE || point == 0xFFFF ? "\uFFFD" : "";
  }
}

}  // namespace

std::string on_one_line(std::string_view text) {
  return rewritten(text, [](char32_t point, std::string& out) {
    if (is_control(point)) out += ' ';
    return is_control(point);
  });
}

std::string xml_escaped(std::string_view text) {
  return rewritten(text, [](char32_t point, std::string& out) {
    const std::string_view replacement = xml_replacement(point);
    out += replacement;
    return !replacement.empty();
  });
}

std::string json_string(std::string_view text) {
  const auto replace = [](char32_t point, std::string& out) {
    if (point == U'"' || point == U'\\') out += '\\';
    if (!is_control(point)) return false;
    out += "\\u";
    for (const int shift : {12, 8, 4, 0}) out += "0123456789abcdef"[point >> shift & 0xF];
    return true;
  };
  return '"' + rewritten(text, replace) + '"';
}

std::string markdown_inline(std::string_view text) {
  return rewritten(trimmed(on_one_line(text)), [](char32_t point, std::string& out) {
    if (std::u32string_view(U"\\`*_[]<>|~&$").find(point) != std::u32string_view::npos) out += '\\';
    return false;
  });
}

std::string markdown_start(std::string line) {
  // At the start of a line, these make a heading, a list, a rule or a table.
  const size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const bool ends_word = digits + 1 >= line.size() || line[digits + 1] == ' ';
  if (line.find_first_of("#+-=:") == 0) {
    line.insert(0, 1, '\\');
  } else if (digits > 0 && ends_word && line.find_first_of(".)") == digits) {
    line.insert(digits, 1, '\\');
  }
  return line;
}

std::string decimal(int64_t units, int places) {
  std::string digits = std::to_string(units < 0 ? -units : units);
  digits.insert(0, size_t(std::max(0, places + 1 - int(digits.size()))), '0');
  digits.insert(digits.size() - size_t(places), 1, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return units < 0 ? '-' + digits : digits;
}

}  // namespace recto
