#include "engine/blank_columns.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "engine/confidence.hpp"

namespace recto {
namespace {

int middle_of(const ReadCharacter& character) { return (character.left + character.right) / 2; }

}  // namespace

// The widest blank between the middles of two characters.
int BlankColumns::gap_between(const ReadCharacter& a, const ReadCharacter& b) const {
  auto blank = std::partition_point(blanks_.begin(), blanks_.end(), [&](const Blank& each) {
    return each.left + each.right < 2 * middle_of(a);
  });
  int widest = 0;
  for (; blank != blanks_.end() && blank->left + blank->right < 2 * middle_of(b); ++blank) {
    widest = std::max(widest, blank->right - blank->left + blank->removed);
  }
  return widest;
}

void BlankColumns::add_missing_spaces(Reading& reading) const {
  std::vector<int> gaps;
  for (const ReadWord& word : reading) {
    for (size_t i = 1; i < word.characters.size(); ++i)
      gaps.push_back(gap_between(word.characters[i - 1], word.characters[i]));
  }
  // Typewritten and letter-spaced words have wide gaps throughout.
  const int space = full_size_.y / 6 + 2 * median(gaps);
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

void BlankColumns::restore_columns(Reading& reading, int left, int right) const {
  auto blank = blanks_.begin();
  int removed = 0;
  const auto place = [&](int column) {
    return left + int(int64_t{column + removed} * (right - left) / full_size_.x);
  };
  for (ReadWord& word : reading) {
    for (ReadCharacter& character : word.characters) {
      while (blank != blanks_.end() && blank->left + blank->right <= 2 * middle_of(character))
        removed += blank++->removed;
      character.left = place(character.left);
      character.right = place(character.right);
    }
  }
}

}  // namespace recto
