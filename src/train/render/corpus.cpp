#include "train/render/corpus.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "train/truth/transcription.hpp"

namespace recto::train {
namespace {

constexpr size_t narrowest_column = 24;

bool is_control(char32_t code) {
  return code == replacement_character ||
         utf8proc_category(utf8proc_int32_t(code)) == UTF8PROC_CATEGORY_CC;
}

// Text without spaces, such as Chinese or Thai, breaks anywhere but inside a grapheme.
size_t line_length(std::u32string_view text, size_t room) {
  if (text.size() <= room) return text.size();
  if (const size_t space = text.rfind(U' ', room); space != std::u32string_view::npos) return space;
  size_t length = room;
  while (length > 1 && !utf8proc_grapheme_break(utf8proc_int32_t(text[length - 1]),
                                                utf8proc_int32_t(text[length]))) {
    --length;
  }
  return length;
}

}  // namespace

void Corpus::add(std::string_view text) {
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    add_paragraph(code_points(tidy_transcription(text.substr(0, end))));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

void Corpus::add_paragraph(std::u32string_view paragraph) {
  const size_t room =
      paragraph.size() <= longest_rendered_line
          ? longest_rendered_line
          : narrowest_column + random_.below(longest_rendered_line - narrowest_column);
  while (!paragraph.empty()) {
    const size_t length = line_length(paragraph, room);
    add_line(paragraph.substr(0, length));
    paragraph.remove_prefix(length);
    if (paragraph.starts_with(U' ')) paragraph.remove_prefix(1);
  }
}

void Corpus::add_line(std::u32string_view line) {
  std::string kept;
  while (!line.empty()) {
    const std::u32string_view word = line.substr(0, line.find(U' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    if (!can_draw(word) || std::ranges::all_of(word, is_invisible)) continue;
    if (!kept.empty()) kept += ' ';
    for (const char32_t code : word) append_utf8(kept, code);
  }
  if (!kept.empty()) lines_.push_back(std::move(kept));
}

bool Corpus::can_draw(std::u32string_view word) {
  bool drawable = true;
  for (const char32_t code : word) {
    Character& character = characters_[code];
    if (character.count++ == 0) character.drawable = !is_control(code) && fonts_.has(code);
    drawable &= character.drawable;
  }
  return drawable;
}

std::map<char32_t, size_t> Corpus::missing() const {
  std::map<char32_t, size_t> counts;
  for (const auto& [code, character] : characters_) {
    if (!character.drawable) counts[code] = character.count;
  }
  return counts;
}

std::vector<std::string> Corpus::take_lines() {
  random_.shuffle(lines_);
  return std::move(lines_);
}

}  // namespace recto::train
