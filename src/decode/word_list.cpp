#include "decode/word_list.hpp"

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"

namespace recto {

std::vector<std::string> parse_word_list(std::string_view list) {
  constexpr std::u32string_view pasted_spaces = U"\u00A0\u202F\u3000\uFEFF";
  std::string text;
  for (const char32_t point : code_points(list)) {
    append_utf8(text, pasted_spaces.find(point) != std::u32string_view::npos ? U' ' : point);
  }
  std::vector<std::string> entries;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view entry = trimmed(take_until(rest, '\n'));
    if (!entry.empty()) entries.emplace_back(entry);
  }
  return entries;
}

std::vector<std::string> read_word_list(const std::string& path) {
  return parse_word_list(read_text_file(path));
}

}  // namespace recto
