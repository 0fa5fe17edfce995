// Corrects what the decoder has read by what is known of the line's ink.
#include <algorithm>

#include "base/integer.hpp"
#include "base/unicode.hpp"
#include "engine/confidence.hpp"
#include "engine/strips.hpp"

namespace recto {
namespace {

int middle_of(const ReadCharacter& character) { return (character.left + character.right) / 2; }

// The widest blank between the middles of two characters.
int gap_between(const ReadCharacter& a, const ReadCharacter& b, const NormalisedLine& line) {
  auto blank = std::partition_point(line.blanks.begin(), line.blanks.end(), [&](const Blank& each) {
    return each.left + each.right < 2 * middle_of(a);
  });
  int widest = 0;
  for (; blank != line.blanks.end() && blank->left + blank->right < 2 * middle_of(b); ++blank) {
    widest = std::max(widest, blank->right - blank->left + blank->removed);
  }
  return widest;
}

// The network runs short words and numbers together across a gap that is plainly a space.
void add_missing_spaces(Reading& reading, const NormalisedLine& line) {
  std::vector<int> gaps;
  for (const ReadWord& word : reading) {
    for (size_t i = 1; i < word.characters.size(); ++i)
      gaps.push_back(gap_between(word.characters[i - 1], word.characters[i], line));
  }
  // Typewritten and letter-spaced words have wide gaps throughout.
  const int space = line.full_size.y / 6 + 2 * median(gaps);
  if (std::none_of(gaps.begin(), gaps.end(), [&](int gap) { return gap >= space; })) return;
  auto gap = gaps.begin();
  Reading spaced;
  for (ReadWord& word : reading) {
    const std::vector<ReadCharacter> characters = std::exchange(word.characters, {});
    // Narrow letters are placed too loosely to overrule the dictionary.
    const bool is_known_word =
        word.in_dictionary &&
        std::none_of(characters.begin(), characters.end(),
                     [](const ReadCharacter& c) { return c.bidi == Bidi::number; });
    spaced.push_back(word);
    for (size_t i = 0; i < characters.size(); ++i) {
      // A 1 has as much room as any digit, so it stands well clear of its neighbours.
      const bool in_number =
          i > 0 && characters[i - 1].bidi == Bidi::number && characters[i].bidi == Bidi::number;
      if (i > 0 && *gap++ >= (in_number ? 2 * space : space) && !is_known_word &&
          is_letter_or_digit(characters[i - 1]) && is_letter_or_digit(characters[i])) {
        spaced.push_back(word);
        spaced.back().space_before = true;
        spaced.back().cost = 0;
      }
      spaced.back().characters.push_back(characters[i]);
    }
  }
  reading = std::move(spaced);
}

// From the strip's columns to a frame in which the strip, at its full width, spans `left` to
// `right`.
void restore_columns(Reading& reading, const NormalisedLine& line, int left, int right) {
  auto blank = line.blanks.begin();
  int removed = 0;
  const auto place = [&](int column) {
    return left + int(int64_t{column + removed} * (right - left) / line.full_size.x);
  };
  for (ReadWord& word : reading) {
    for (ReadCharacter& character : word.characters) {
      while (blank != line.blanks.end() && blank->left + blank->right <= 2 * middle_of(character))
        removed += blank++->removed;
      character.left = place(character.left);
      character.right = place(character.right);
    }
  }
}

// What is left of an underline is read as underscores. Drops those at either end of a word that
// have a rule close by.
void drop_rule_remnants(Reading& reading, const LineRecord& record) {
  const LineShape& line = record.shape();
  const auto is_remnant = [&](const ReadCharacter& character) {
    if (character.text != "_") return false;
    const int x = character.left / column_one;
    const int y = line.baseline.at(x);
    bool ruled = false;
    record.source->rules.mask.for_each_in(
        Box{x, y, x, y}.grown(2 * line.ascent, line.ascent * 2 / 3),
        [&](int, int) { ruled = true; });
    return ruled;
  };
  for (ReadWord& word : reading) {
    std::vector<ReadCharacter>& characters = word.characters;
    while (!characters.empty() && is_remnant(characters.back())) characters.pop_back();
    characters.erase(characters.begin(),
                     std::find_if_not(characters.begin(), characters.end(), is_remnant));
  }
  std::erase_if(reading, [](const ReadWord& word) { return word.characters.empty(); });
}

// The models never saw a glyph alone. They take a dash for an underscore, and may read a letter
// once in each case: "Cc".
void correct_lone_glyph(Reading& reading, const LineShape& line, bool restricted) {
  if (line.letters != 1 || reading.size() != 1) return;
  std::vector<ReadCharacter>& characters = reading[0].characters;
  if (line.lone == LoneGlyphKind::dash) {
    if (characters[0].text == "_" && !restricted) characters[0].text = "—";
    if (characters.size() > 1 || is_letter_or_digit(characters[0])) reading.clear();
    return;
  }
  if (characters.size() != 2 || characters[0].bidi != Bidi::left_to_right ||
      line.box.width() * 2 > line.box.height() * 3)
    return;
  const std::string capital = upper_case(characters[0].text);
  if (upper_case(characters[1].text) != capital) return;
  const bool small = line.inferred_ascent > line.ascent;
  if (small == (characters[0].text == capital)) characters[0].text = characters[1].text;
  characters[0].right = characters[1].right;
  characters.pop_back();
}

}  // namespace

Reading corrected(Reading reading, const LineRequest& request, const LineCrop& crop,
                  const NormalisedLine& drawn, bool restricted) {
  if (script_of(request.context->engine, reading).cased) add_missing_spaces(reading, drawn);
  restore_columns(reading, drawn, crop.left * column_one, crop.right * column_one);
  correct_lone_glyph(reading, request.line->shape(), restricted);
  drop_rule_remnants(reading, *request.line);
  return reading;
}

}  // namespace recto
