// The kinds of character that tell how a line begins and ends.
#pragma once

#include <utf8proc.h>

#include <string_view>

namespace recto {

inline utf8proc_category_t category_of(char32_t c) {
  return utf8proc_category(utf8proc_int32_t(c));
}

inline bool is_capital(char32_t c) { return category_of(c) == UTF8PROC_CATEGORY_LU; }
inline bool is_small_letter(char32_t c) { return category_of(c) == UTF8PROC_CATEGORY_LL; }
inline bool is_any_letter(char32_t c) {
  return category_of(c) >= UTF8PROC_CATEGORY_LU && category_of(c) <= UTF8PROC_CATEGORY_MC;
}
inline bool is_ascii_digit(char32_t c) { return c >= U'0' && c <= U'9'; }

inline bool is_one_of(char32_t c, std::u32string_view set) {
  return set.find(c) != std::u32string_view::npos;
}

// Its value, or -1 if it is none.
inline int raised_digit(char32_t c) { return int(std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹").find(c)); }

inline bool is_hyphen(char32_t c) { return is_one_of(c, U"-‐\u00AD¬⸗"); }

// Thai, Lao, Burmese, Khmer, Chinese and Japanese put no spaces between words.
inline bool is_of_unspaced_script(char32_t c) {
  return (c >= 0xE00 && c < 0xF00) || (c >= 0x1000 && c < 0x10A0) || (c >= 0x1780 && c < 0x1800) ||
         (c >= 0x3000 && c < 0x3130) || (c >= 0x3400 && c < 0xA000) || (c >= 0xFF00 && c < 0xFFA0);
}

}  // namespace recto
