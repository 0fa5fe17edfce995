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

bool is_dash(const ReadCharacter& c) { return c.text == "-" || c.text == "–" || c.text == "—"; }

// The network runs short words and numbers together across a gap that is plainly a space.
void add_missing_spaces(Reading& reading, const NormalisedLine& line) {
  std::vector<int> gaps;
  for (const ReadWord& word : reading) {
    for (size_t i = 1; i < word.characters.size(); ++i)
      gaps.push_back(gap_between(word.characters[i - 1], word.characters[i], line));
  }
  const int least = line.full_size.y / 6;
  if (std::none_of(gaps.begin(), gaps.end(), [&](int gap) { return gap >= least; })) return;
  // Typewritten and letter-spaced words have wide gaps throughout.
  const int space = least + 2 * median(gaps);
  auto gap = gaps.begin();
  Reading spaced;
  for (ReadWord& word : reading) {
    const std::vector<ReadCharacter> characters = std::exchange(word.characters, {});
    // Narrow letters are placed too loosely to overrule the dictionary.
    const bool is_known_word = word.in_dictionary && std::ranges::count(characters, Bidi::number,
                                                                        &ReadCharacter::bidi) == 0;
    // As a page number is. A dash at one end only may be a minus or a hyphen.
    const bool between_dashes = characters.size() > 2 && is_dash(characters.front()) &&
                                is_dash(characters.back()) && gap[0] >= least &&
                                gap[ptrdiff_t(characters.size()) - 2] >= least;
    const auto needed_between = [&](const ReadCharacter& a, const ReadCharacter& b) {
      if (!is_letter_or_digit(a) || !is_letter_or_digit(b))
        return between_dashes && (is_dash(a) || is_dash(b)) ? least : INT32_MAX;
      // A 1 has as much room as any digit, so it stands well clear of its neighbours.
      return a.bidi == Bidi::number && b.bidi == Bidi::number ? 2 * space : space;
    };
    spaced.push_back(word);
    for (size_t i = 0; i < characters.size(); ++i) {
      if (i > 0 && *gap++ >= needed_between(characters[i - 1], characters[i]) && !is_known_word) {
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

// The models never saw a sign alone, and may read nothing, or "we" for three dots. If its shape
// tells which it is, that is believed, though with a confidence that passes only on a clean page.
void correct_lone_sign(Reading& reading, const LineShape& line, bool restricted) {
  if (line.lone != LoneGlyphKind::sign) return;
  const std::string text = reading.size() == 1 ? reading[0].text() : "";
  if (line.sign == nullptr || restricted) {
    // Dirt of that size reads as a letter or as punctuation.
    if (text.empty() || (text != "—" && text.find_first_not_of("*=+<>-") != std::string::npos))
      reading.clear();
    return;
  }
  const std::string sign = line.sign;
  if (text == sign && (sign != ":" || reading[0].confidence >= 90 * percent)) return;
  const bool is_other_bar = text == "_" || text == "=" || text == "-" || text == "—";
  ReadWord word{.characters = {},
                .confidence = sign == ":"    ? 90 * percent
                              : is_other_bar ? reading[0].confidence
                                             : 40 * percent};
  const int count = sign[0] == '.' || sign[0] == '*' ? line.letters : 1;
  const auto column = [&](int part) {
    return (line.box.left + line.box.width() * part / count) * column_one;
  };
  for (int i = 0; i < count; ++i)
    word.characters.push_back(
        {count == 1 ? sign : sign.substr(0, 1), column(i), column(i + 1), word.confidence});
  reading = {word};
}

// Some letters differ from their capitals only in size, which the line's row has told. Tesseract's
// models may read such a letter once in each case: "Cc".
void correct_lone_letter(Reading& reading, const LineShape& line, bool restricted) {
  if (line.letters != 1 || reading.size() != 1) return;
  std::vector<ReadCharacter>& characters = reading[0].characters;
  const bool small = line.inferred_ascent > line.ascent;
  if (std::string& text = characters[0].text; small && !restricted && characters.size() == 1 &&
                                              text.find_first_not_of("CSVWXZ") == std::string::npos)
    text[0] = char(text[0] - 'A' + 'a');
  if (characters.size() != 2 || characters[0].bidi != Bidi::left_to_right ||
      line.box.width() * 2 > line.box.height() * 3)
    return;
  const std::string capital = upper_case(characters[0].text);
  if (upper_case(characters[1].text) != capital) return;
  if (small == (characters[0].text == capital)) characters[0].text = characters[1].text;
  characters[0].right = characters[1].right;
  characters.pop_back();
}

}  // namespace

Reading corrected(Reading reading, const LineRequest& request, const LineCrop& crop,
                  const NormalisedLine& drawn, const Language& language, bool restricted) {
  const bool by_rules = !language.model.family().multilingual;
  if (by_rules && script_of(request.context->engine, reading).cased)
    add_missing_spaces(reading, drawn);
  restore_columns(reading, drawn, crop.left * column_one, crop.right * column_one);
  correct_lone_sign(reading, request.line->shape(), restricted);
  correct_lone_letter(reading, request.line->shape(), restricted);
  drop_rule_remnants(reading, *request.line);
  return reading;
}

}  // namespace recto
