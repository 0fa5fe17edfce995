// UTF-8 that comes from outside, and may be anything.
#pragma once

#include <string>
#include <string_view>

namespace recto {

constexpr char32_t replacement_character = 0xFFFD;

// Removes the first code point from `text`, which is not empty. A byte that is not UTF-8 counts as
// one replacement character.
char32_t take_code_point(std::string_view& text);

void append_utf8(std::string& text, char32_t code_point);

std::u32string code_points(std::string_view text);

std::string to_utf8(std::u32string_view codes);

// For messages: 'ſ' (U+017F).
std::string described(char32_t code);

bool is_utf8(std::string_view text);

std::string upper_case(std::string_view text);

// In normal form C, in which models spell their characters.
std::string composed(std::string_view text);

}  // namespace recto
