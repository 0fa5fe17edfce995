// The models of other scripts are sure of what they make of Latin letters, so their confidence
// says little. The built-in model was taught to tell the scripts apart.
#include "decode/latin_words.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "base/integer.hpp"

namespace recto {
namespace {

int middle_of(const ReadCharacter& character) { return (character.left + character.right) / 2; }

bool covers(const ReadWord& word, const ReadCharacter& character) {
  return middle_of(character) >= word.left() && middle_of(character) < word.right();
}

bool is_in(const Reading& words, const ReadCharacter& character) {
  return std::ranges::any_of(words, [&](const ReadWord& word) { return covers(word, character); });
}

// The two models may place one letter a letter apart.
bool repeats_an_end(const Reading& words, const ReadCharacter& character) {
  return std::ranges::any_of(words, [&](const ReadWord& word) {
    const int reach = (word.right() - word.left()) / int(word.characters.size());
    const auto repeats = [&](const ReadCharacter& end, int edge) {
      return character.text == end.text && std::abs(middle_of(character) - edge) < reach;
    };
    return repeats(word.characters[0], word.left()) ||
           repeats(word.characters.back(), word.right());
  });
}

// The built-in model's Greek letters are two bytes from 0xCE on.
bool is_latin_letter(const ReadCharacter& character) {
  return character.bidi == Bidi::left_to_right && character.text[0] != '\xCE' &&
         character.text[0] != '\xCF';
}

// Cyrillic and Greek have words that look Latin all through.
bool has_letter_of_its_own(const ReadWord& word) {
  const bool is_numeral = word.text().find_first_not_of("IVX.,:;()") == std::string::npos;
  return std::ranges::any_of(word.characters, [&](const ReadCharacter& character) {
    return is_latin_letter(character) &&
           (is_numeral || character.text.find_first_of("ABCEHIKMNOPTXYZaceopxy") != 0);
  });
}

// Whether the nearest words with letters are plainly Latin, on each side that has any.
bool is_among_latin(const Reading& line, size_t index) {
  int sides = 0;
  for (const ptrdiff_t step : {-1, 1}) {
    for (size_t i = index + size_t(step); i < line.size(); i += size_t(step)) {
      if (line[i].unread_script != 0) return false;
      if (!has_letter_of_its_own(line[i])) continue;
      ++sides;
      break;
    }
  }
  return sides > 0;
}

bool is_latin(const Reading& line, size_t index, const Reading& other) {
  const ReadWord& word = line[index];
  if (word.unread_script != 0) return false;
  int rival = 100'000;  // The least confidence of the other reading there.
  bool is_known = false;
  for (const ReadWord& each : other) {
    if (std::ranges::none_of(each.characters,
                             [&](const ReadCharacter& c) { return covers(word, c); }))
      continue;
    rival = std::min(rival, each.confidence);
    is_known |= each.in_dictionary;
  }
  const bool is_word = std::ranges::count_if(word.characters, is_latin_letter) >= 2;
  if (is_word && (has_letter_of_its_own(word) || !is_known || is_among_latin(line, index)))
    return word.confidence >= std::clamp(rival - 25'000, std::min(rival + 15'000, 45'000), 70'000);
  return word.confidence >= std::max(rival + 15'000, 80'000);
}

}  // namespace

Reading with_latin_words(const Reading& other, const Reading& latin) {
  Reading result;
  for (size_t i = 0; i < latin.size(); ++i) {
    if (is_latin(latin, i, other)) result.push_back(latin[i]);
  }
  if (result.empty()) return other;
  // The built-in model may have passed over a short word before one of its own.
  for (ReadWord& word : result) {
    word.space_before |= std::ranges::any_of(other, [&](const ReadWord& same) {
      return same.space_before && covers(word, same.characters[0]) &&
             middle_of(same.characters[0]) < (word.left() + word.right()) / 2;
    });
  }
  const Reading taken = result;
  for (const ReadWord& word : other) {
    const size_t before = result.size();
    bool is_open = false;
    const bool is_shared = std::ranges::any_of(
        word.characters, [&](const ReadCharacter& character) { return is_in(taken, character); });
    for (const ReadCharacter& character : word.characters) {
      // The built-in model misses no ASCII beside the letters that it reads.
      const bool is_extra = is_shared && character.text.size() == 1 && !is_in(latin, character);
      if (is_extra || is_in(taken, character) || repeats_an_end(taken, character)) {
        is_open = false;
        continue;
      }
      if (!std::exchange(is_open, true)) {
        result.push_back(word);
        result.back().characters.clear();
        result.back().space_before &= &character == word.characters.data();
      }
      result.back().characters.push_back(character);
    }
    // What is left of a word is not to blame for the rest of it.
    for (ReadWord& part : std::span(result).subspan(before)) {
      if (part.characters.size() < word.characters.size())
        part.confidence = std::max(
            word.confidence,
            std::ranges::min(part.characters, {}, &ReadCharacter::confidence).confidence - 10'000);
    }
  }
  sort_by(result, [](const ReadWord& word) { return middle_of(word.characters[0]); });
  // The built-in model has also seen what follows each of its words.
  for (size_t i = 0; i + 1 < result.size(); ++i) {
    if (result[i].language != taken[0].language || result[i + 1].language == taken[0].language)
      continue;
    const auto next = std::ranges::find(latin, result[i].left(), &ReadWord::left) + 1;
    result[i + 1].space_before = next >= latin.end() || next->space_before;
  }
  return result;
}

}  // namespace recto
