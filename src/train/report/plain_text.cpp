#include "train/report/plain_text.hpp"

#include <algorithm>
#include <vector>

#include <utf8proc.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "output/escape.hpp"

namespace recto::train {
namespace {

constexpr size_t value_column = 18;
constexpr size_t terminal_width = 80;

size_t width_of(std::string_view text) {
  size_t width = 0;
  for (const char32_t code : code_points(text)) {
    width += size_t(utf8proc_charwidth(utf8proc_int32_t(code)));
  }
  return width;
}

}  // namespace

std::string visible(std::string_view text) {
  std::string_view rest = text;
  const bool is_mark =
      !text.empty() && *utf8proc_category_string(utf8proc_int32_t(take_code_point(rest))) == 'M';
  return (is_mark ? "◌" : "") + on_one_line(text);
}

std::string character_list(std::span<const std::string> characters) {
  std::vector<std::string> sorted(characters.begin(), characters.end());
  std::ranges::sort(sorted);
  for (std::string& character : sorted) character = visible(character);
  return joined(sorted, " ");
}

std::string field(std::string_view name, std::string_view value) {
  std::string text = name.empty() ? "" : std::string(name) + ':';
  text.resize(std::max(text.size(), value_column - 1), ' ');
  const std::string plain = on_one_line(value);
  size_t column = text.size();
  for (std::string_view rest = plain; !rest.empty();) {
    const std::string_view word = take_until(rest, ' ');
    if (column >= value_column && column + 1 + width_of(word) > terminal_width) {
      column = value_column - 1;
      text += '\n' + std::string(column, ' ');
    }
    text += ' ' + std::string(word);
    column += 1 + width_of(word);
  }
  return text + '\n';
}

}  // namespace recto::train
