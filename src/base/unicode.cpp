#include "base/unicode.hpp"

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>

#include <utf8proc.h>

namespace recto {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

char32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code_point = 0;
  const ptrdiff_t length =
      utf8proc_iterate(bytes_of(text), utf8proc_ssize_t(text.size()), &code_point);
  text.remove_prefix(length > 0 ? size_t(length) : 1);
  return length > 0 ? char32_t(code_point) : replacement_character;
}

void append_utf8(std::string& text, char32_t code_point) {
  if (!utf8proc_codepoint_valid(utf8proc_int32_t(code_point))) code_point = replacement_character;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(utf8proc_int32_t(code_point), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), size_t(length));
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  while (!text.empty()) points += take_code_point(text);
  return points;
}

std::string to_utf8(std::u32string_view codes) {
  std::string text;
  for (const char32_t code : codes) append_utf8(text, code);
  return text;
}

std::string described(char32_t code) {
  std::array<char, 12> number{};
  std::snprintf(number.data(), number.size(), "U+%04X", unsigned(code));
  if (utf8proc_category(utf8proc_int32_t(code)) == UTF8PROC_CATEGORY_CC) return number.data();
  return '\'' + to_utf8({&code, 1}) + "' (" + number.data() + ')';
}

std::string upper_case(std::string_view text) {
  std::string upper;
  for (const char32_t code : code_points(text))
    append_utf8(upper, char32_t(utf8proc_toupper(utf8proc_int32_t(code))));
  return upper;
}

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(bytes_of(text), utf8proc_ssize_t(text.size()), nullptr, 0, {}) >= 0;
}

std::string composed(std::string_view text) {
  const std::string valid = to_utf8(code_points(text));
  const auto options = utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  utf8proc_uint8_t* bytes = nullptr;
  const auto length =
      utf8proc_map(bytes_of(valid), utf8proc_ssize_t(valid.size()), &bytes, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  if (length < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(bytes), size_t(length)};
}

}  // namespace recto
