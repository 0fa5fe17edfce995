#include "decode/tidy.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace recto {
namespace {

// Widths of a space that the network has read, as shares of the strip's height.
constexpr int thin_space_percent = 45;
constexpr int real_gap_percent = 70;

char32_t point_of(const ReadCharacter& character) {
  std::string_view text = character.text;
  return take_code_point(text);
}

bool is_among(const ReadCharacter& character, std::u32string_view set) {
  return set.find(point_of(character)) != std::u32string_view::npos;
}

bool is_lower_ascii(const ReadCharacter& character) {
  return character.text[0] >= 'a' && character.text[0] <= 'z';
}

// Han, kana and their punctuation. Korean has spaces, and Thai has them between phrases.
bool is_square(const ReadCharacter& character) {
  const ScriptProfile& script = script_of(point_of(character));
  return script.square && script.unspaced;
}

void append(ReadWord& word, ReadWord tail) {
  word.confidence = std::min(word.confidence, tail.confidence);
  word.cost += tail.cost;
  word.prior_cost += tail.prior_cost;
  std::ranges::move(tail.characters, std::back_inserter(word.characters));
}

// The strokes of a double quotation mark are often read one by one.
void pair_quotes(ReadWord& word) {
  std::vector<ReadCharacter>& characters = word.characters;
  for (size_t i = 1; i < characters.size(); ++i) {
    ReadCharacter& first = characters[i - 1];
    if (first.text != characters[i].text || !is_among(first, U"'‘’")) continue;
    first.text = first.text == "'" ? "\"" : first.text == "‘" ? "“" : "”";
    first.right = characters[i].right;
    characters.erase(characters.begin() + ptrdiff_t(i));
  }
}

// Older print sets a thin space before punctuation, which nobody would type.
bool is_stray_mark(const ReadWord& before, const ReadWord& word, int line_height) {
  const ReadCharacter& last = before.characters.back();
  const bool after_letter = last.bidi == Bidi::left_to_right;
  const auto closes = [&](const ReadCharacter& character) {
    return is_among(character, after_letter ? U",.;:!?" : U",");
  };
  return (after_letter || last.bidi == Bidi::number) && word.characters.size() == 1 &&
         closes(word.characters[0]) &&
         word.left() - before.right() < line_height * thin_space_percent / 100 &&
         (!is_among(word.characters[0], U":") || is_lower_ascii(last));
}

void attach_marks(Reading& line, int line_height) {
  const auto runs_backward = [](const ReadWord& word) {
    return word.characters.front().bidi == Bidi::right_to_left;
  };
  if (line.empty() || std::ranges::any_of(line, runs_backward)) return;
  size_t kept = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    const bool leader = i + 1 < line.size() && line[i + 1].text() == line[i].text();
    if (line[i].space_before && !leader && is_stray_mark(line[kept], line[i], line_height)) {
      append(line[kept], std::move(line[i]));
    } else if (++kept != i) {
      line[kept] = std::move(line[i]);
    }
  }
  line.resize(kept + 1);
}

// Sans-serif faces print the English "I" as a bare stroke. Before a lower-case word in a line of
// prose, a stroke is taken for that word.
void restore_stroke_word(Reading& line, const LanguageProfile& language) {
  std::vector<std::string_view> common_words;
  const auto is_common = [&](const ReadWord& word) {
    if (common_words.empty()) common_words = split(language.common_words);
    return word.characters.size() > 1 && std::ranges::count(common_words, word.text()) > 0;
  };
  const auto is_stroke = [&](size_t i) {
    const std::vector<ReadCharacter>& characters = line[i].characters;
    const size_t at = characters.size() > 1 && is_among(characters[0], U"\"“‘(") ? 1 : 0;
    if (!is_among(characters[at], U"|l")) return false;
    if (at + 1 == characters.size())
      return i + 1 == line.size() ? i > 0 && is_common(line[i - 1])
                                  : is_lower_ascii(line[i + 1].characters[0]);
    return at + 2 == characters.size() && is_among(characters[at + 1], U",.?!");
  };
  for (size_t i = 0; i < line.size(); ++i) {
    const bool after_number = i > 0 && line[i - 1].characters.back().bidi == Bidi::number;
    if (!is_stroke(i) || after_number || std::ranges::none_of(line, is_common)) continue;
    for (ReadCharacter& character : line[i].characters) {
      if (!is_among(character, U"|l")) continue;
      character.text = language.stroke_word;
      character.bidi = Bidi::left_to_right;
    }
    line[i].in_dictionary = true;
  }
}

// Few models have the bullet. They read it as another small round character.
void restore_bullet(Reading& line, const LanguageProfile& language) {
  if (line.size() < 2 || line[0].characters.size() > 1) return;
  ReadCharacter& first = line[0].characters[0];
  const ReadCharacter& next = line[1].characters[0];
  const bool before_capital = next.text[0] >= 'A' && next.text[0] <= 'Z';
  if ((is_among(first, U"¢°") && next.bidi == Bidi::left_to_right) ||
      (is_among(first, code_points(language.bullet_letters)) && before_capital)) {
    first.text = "•";
    first.bidi = Bidi::neutral;
  }
}

// The models have no full-width forms of these marks.
void widen_marks(Reading& line) {
  std::vector<ReadCharacter*> all;
  for (ReadWord& word : line) {
    for (ReadCharacter& character : word.characters) all.push_back(&character);
  }
  const auto widen = [](ReadCharacter& mark) {
    constexpr char32_t to_full_width = 0xFEE0;
    const char32_t point = point_of(mark) + to_full_width;
    mark.text.clear();
    append_utf8(mark.text, point);
  };
  ReadCharacter* open = nullptr;
  bool encloses_square = false;
  for (size_t i = 0; i < all.size(); ++i) {
    ReadCharacter& character = *all[i];
    encloses_square = encloses_square || is_square(character);
    if (is_among(character, U",;:!?") && i > 0 && is_square(*all[i - 1])) {
      widen(character);
    } else if (character.text == "(") {
      open = &character;
      encloses_square = false;
    } else if (character.text == ")" && encloses_square) {
      widen(character);
      if (open != nullptr) widen(*std::exchange(open, nullptr));
    }
  }
}

// The models put spaces beside punctuation, digits and narrow characters. Only a gap as wide as a
// character is a real one.
void remove_narrow_spaces(Reading& line, int line_height) {
  const auto is_wide = [](const ReadCharacter& character) {
    return is_square(character) || is_among(character, U"“”…");
  };
  const auto has_square = [](const ReadWord& word) { return is_square(word.characters[0]); };
  for (size_t i = 1; i < line.size(); ++i) {
    ReadCharacter& before = line[i - 1].characters.back();
    ReadCharacter& after = line[i].characters.front();
    if (!line[i].space_before || !(is_wide(before) || is_wide(after))) continue;
    if (!is_square(before) && !is_square(after) && std::ranges::none_of(line, has_square)) continue;
    if ((after.left - before.right) * 100 > line_height * real_gap_percent) continue;
    line[i].space_before = false;
    before.right = after.left = (before.right + after.left) / 2;
  }
}

}  // namespace

void tidy(Reading& line, const TidyOptions& options) {
  if (options.corrects_text) attach_marks(line, options.line_height);
  if (options.any_character && options.corrects_text) {
    for (ReadWord& word : line) pair_quotes(word);
    restore_bullet(line, options.language);
    if (!options.language.stroke_word.empty()) restore_stroke_word(line, options.language);
    if (options.has_ideographs) widen_marks(line);
  }
  if (options.has_ideographs) remove_narrow_spaces(line, options.line_height);
}

}  // namespace recto
