// Numbers and words, to and from text.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace recto::cli {

// "1 page", "2 pages".
inline std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

inline std::string in_quotes(std::string_view text) { return "'" + std::string(text) + "'"; }

inline std::string right_aligned(const std::string& text, size_t width, char fill = ' ') {
  return std::string(width - std::min(text.size(), width), fill) + text;
}

// For the names of files: "0007".
inline std::string four_digits(size_t number) {
  return right_aligned(std::to_string(number), 4, '0');
}

// Of ASCII letters only.
inline std::string lower_case(std::string text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') c = char(c - 'A' + 'a');
  }
  return text;
}

// Nothing unless all of `text` is a number from `least` to `most`.
inline std::optional<int64_t> parse_integer(std::string_view text, int64_t least, int64_t most) {
  int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || value < least || value > most) return std::nullopt;
  return value;
}

// `text` times `unit`. Nothing unless that is at least 1. It may have a fraction.
inline std::optional<int64_t> parse_amount(const std::string& text, int64_t unit) {
  char* end = nullptr;
  const double amount = std::strtod(text.c_str(), &end) * double(unit);
  if (*end != '\0' || !(amount >= 1 && amount < 1e18)) return std::nullopt;
  return std::llround(amount);
}

}  // namespace recto::cli
