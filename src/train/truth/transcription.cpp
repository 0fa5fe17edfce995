#include "train/truth/transcription.hpp"

#include <algorithm>

#include <utf8proc.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "train/truth/bidi.hpp"

namespace recto::train {
namespace {

// Several times what the widest line that Tesseract trains on can hold.
constexpr size_t longest_line_bytes = 8192;
constexpr char32_t soft_hyphen = 0xAD;

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(utf8proc_int32_t(code)); }

bool ends_line(char32_t code) {
  return (code >= U'\n' && code <= U'\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

bool is_space(char32_t code) {
  return code == U'\t' || ends_line(code) || category_of(code) == UTF8PROC_CATEGORY_ZS;
}

bool is_never_printed(char32_t code) {
  constexpr char32_t end_of_dos_file = 0x1A;
  constexpr char32_t zero_width_space = 0x200B;
  constexpr char32_t word_joiner = 0x2060;
  constexpr char32_t byte_order_mark = 0xFEFF;
  return code == end_of_dos_file || code == zero_width_space || code == word_joiner ||
         code == byte_order_mark || code == soft_hyphen;
}

}  // namespace

std::string tidy_transcription(std::string_view text) {
  std::u32string codes = code_points(text);
  if (!has_right_to_left(codes)) std::erase_if(codes, is_direction_mark);
  while (!codes.empty() && is_space(codes.back())) codes.pop_back();
  // This is the one place where a soft hyphen shows.
  if (codes.ends_with(soft_hyphen)) codes.back() = U'-';

  std::string tidy;
  bool after_word = false;
  bool after_space = false;
  for (const char32_t code : codes) {
    if (is_space(code)) {
      after_space = after_word;
    } else if (!is_never_printed(code)) {
      if (!is_direction_mark(code)) {
        if (after_space) tidy += ' ';
        after_space = false;
        after_word = true;
      }
      append_utf8(tidy, code);
    }
  }
  return composed(tidy);
}

std::string usable_transcription(std::string_view text) {
  constexpr const char* split_it = "give each line an image and a text of its own";
  if (text.size() > longest_line_bytes) {
    throw Error(Status::argument, "the text is too long for one line", split_it);
  }
  std::string tidy = tidy_transcription(text);
  if (tidy == no_text) return {};
  if (tidy.empty()) {
    throw Error(Status::argument, "the text is empty",
                "type what the line says, or " + std::string(no_text) + ", or remove the line");
  }
  for (const char32_t code : code_points(tidy)) {
    if (code == replacement_character || category_of(code) == UTF8PROC_CATEGORY_CC) {
      throw Error(Status::argument, "the text has the unprintable " + described(code),
                  "correct it and save it as UTF-8");
    }
  }
  std::u32string codes = code_points(text);
  std::erase_if(codes, [](char32_t code) {
    return is_never_printed(code) || (is_space(code) && !ends_line(code));
  });
  while (!codes.empty() && ends_line(codes.back())) codes.pop_back();
  if (std::any_of(std::ranges::find_if_not(codes, ends_line), codes.end(), ends_line)) {
    throw Error(Status::argument, "the text has several lines", split_it);
  }
  return tidy;
}

}  // namespace recto::train
