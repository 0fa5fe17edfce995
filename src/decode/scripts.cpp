#include "decode/scripts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/integer.hpp"
#include "base/unicode.hpp"

namespace recto {
namespace {

constexpr int sure = 80'000;
constexpr int certain = 92'000;
constexpr int han = 500;
constexpr int kana = 410;
constexpr int hangul = 286;

struct Tally {
  int64_t sure_marks = 0;
  int64_t certain_marks = 0;
  int64_t words = 0;
  std::vector<size_t> lines;
};

int mark_of(const ReadCharacter& character) {
  std::string_view text = character.text;
  return script_mark(take_code_point(text));
}

bool has_letter_or_digit(const ReadWord& word) {
  return std::ranges::any_of(word.characters, [](const ReadCharacter& character) {
    return character.bidi == Bidi::left_to_right || character.bidi == Bidi::number;
  });
}

// Japanese and Korean use Han characters as well, and their models read both.
void join_han(std::map<int, Tally>& tallies) {
  const int other = tallies[kana].sure_marks >= tallies[hangul].sure_marks ? kana : hangul;
  const bool is_other = tallies[other].sure_marks * 3 > tallies[han].sure_marks;
  Tally& to = tallies[is_other ? other : han];
  const Tally from = std::exchange(tallies[is_other ? han : other], {});
  to.sure_marks += from.sure_marks;
  to.certain_marks += from.certain_marks;
  to.words += from.words;
  to.lines.insert(to.lines.end(), from.lines.begin(), from.lines.end());
}

}  // namespace

std::vector<OtherScript> other_scripts(std::span<const Words> lines) {
  std::map<int, Tally> tallies;
  int64_t words = 0;  // In halves, which is what a character of Chinese counts for.
  for (size_t i = 0; i < lines.size(); ++i) {
    for (const ReadWord& word : lines[i]) {
      if (word.unread_script == 0) {
        words += word.confidence >= sure && word.characters.size() > 1 &&
                         word.characters[1].bidi != Bidi::number
                     ? 2
                     : 0;
        continue;
      }
      for (const ReadCharacter& character : word.characters) {
        const int mark = mark_of(character);
        if (mark == 0) continue;
        const int halves = mark == han || mark == kana || mark == hangul ? 1 : 2;
        Tally& tally = tallies[mark];
        tally.sure_marks += character.confidence >= sure ? halves : 0;
        tally.certain_marks += character.confidence >= certain ? halves : 0;
        tally.words += halves;
        tally.lines.push_back(i);
        words += halves;
      }
    }
  }
  if (tallies.empty()) return {};
  join_han(tallies);

  std::vector<OtherScript> found;
  int64_t most = 0;
  for (const auto& [mark, tally] : tallies) most = std::max(most, tally.sure_marks);
  for (auto& [mark, tally] : tallies) {
    // Two sure words, or one that is certain or half of the text. One script is taken for another
    // now and then.
    const bool enough = tally.sure_marks >= 4 || tally.certain_marks >= 2 ||
                        (tally.sure_marks > 0 && tally.words * 2 >= words);
    // Handwriting gets marks too, but few of them are sure.
    const bool is_print = tally.sure_marks * 2 >= tally.words || tally.words * 2 >= words;
    if (!enough || !is_print || tally.sure_marks * 10 < most) continue;
    std::ranges::sort(tally.lines);
    tally.lines.erase(std::unique(tally.lines.begin(), tally.lines.end()), tally.lines.end());
    const auto profile = std::ranges::find(script_profiles, mark, &ScriptProfile::mark);
    found.push_back({profile == script_profiles.end() ? nullptr : &*profile,
                     int(tally.words * 100 / words), std::move(tally.lines)});
  }
  sort_by(found, [](const OtherScript& script) { return -script.percent; });
  return found;
}

void remove_unread_words(Reading& line) {
  if (!has_unread_script(line)) return;
  std::erase_if(line, [](const ReadWord& word) {
    return word.unread_script != 0 || !has_letter_or_digit(word);
  });
  for (ReadWord& word : line) word.space_before = true;
}

}  // namespace recto
