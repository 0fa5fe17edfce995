#include "cli/common/text.hpp"

#include <array>
#include <charconv>
#include <cstdio>

namespace recto::cli {

std::string fixed(double value, int decimals) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string lower_case(std::string text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') c = char(c - 'A' + 'a');
  }
  return text;
}

std::optional<int64_t> parse_integer(std::string_view text, int64_t least, int64_t most) {
  int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || value < least || value > most) return std::nullopt;
  return value;
}

std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(field.size() + size_t(field.size() < text.size()));
  return field;
}

std::optional<recto_effort> parse_effort(std::string_view name) {
  if (name == "fast") return RECTO_EFFORT_FAST;
  if (name == "normal") return RECTO_EFFORT_NORMAL;
  if (name == "best") return RECTO_EFFORT_BEST;
  return std::nullopt;
}

}  // namespace recto::cli
