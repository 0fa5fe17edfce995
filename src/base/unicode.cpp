#include "base/unicode.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include <utf8proc.h>

namespace recto {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// The length of the code point that `text` starts with; negative if there is none.
ptrdiff_t peek(std::string_view text, utf8proc_int32_t& code_point) {
  return utf8proc_iterate(bytes_of(text), utf8proc_ssize_t(text.size()), &code_point);
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) {
    return char32_t(uint8_t(bytes[at + (big_endian ? 0 : 1)]) << 8 |
                    uint8_t(bytes[at + (big_endian ? 1 : 0)]));
  };
  std::string text;
  for (size_t at = 0; at + 2 <= bytes.size(); at += 2) {
    char32_t code_point = unit(at);
    if (code_point >> 10 == 0x36 && at + 4 <= bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code_point = 0x10000 + ((code_point & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    append_utf8(text, code_point);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view from_0x80 =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (const char c : bytes) {
    const auto byte = uint8_t(c);
    append_utf8(text, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : char32_t{byte});
  }
  return text;
}

}  // namespace

char32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code_point = 0;
  const ptrdiff_t length = peek(text, code_point);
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

std::string upper_case(std::string_view text) {
  std::string upper;
  for (const char32_t code : code_points(text))
    append_utf8(upper, char32_t(utf8proc_toupper(utf8proc_int32_t(code))));
  return upper;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    utf8proc_int32_t code_point = 0;
    const ptrdiff_t length = peek(text, code_point);
    if (length <= 0) return false;
    text.remove_prefix(size_t(length));
  }
  return true;
}

std::string composed(std::string_view text) {
  std::string valid;
  while (!text.empty()) append_utf8(valid, take_code_point(text));
  const auto options = utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  utf8proc_uint8_t* bytes = nullptr;
  const auto length =
      utf8proc_map(bytes_of(valid), utf8proc_ssize_t(valid.size()), &bytes, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  if (length < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(bytes), size_t(length)};
}

std::string decode_text_file(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  // Without a mark, UTF-16 shows in the zero half of each line end and ASCII character.
  if (const size_t zero = bytes.find('\0'); zero != std::string_view::npos) {
    return from_utf16(bytes, zero % 2 == 0);
  }
  return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

}  // namespace recto
