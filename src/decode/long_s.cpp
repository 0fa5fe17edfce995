#include "decode/long_s.hpp"

#include <vector>

#include "decode/costs.hpp"

namespace recto {
namespace {

constexpr size_t most_doubtful_letters = 5;

// A page is taken to have the long s if s turns this many of its words into known ones, and at
// least one in fifty.
constexpr size_t least_respelt = 4;
constexpr size_t words_per_respelt = 50;

struct Respelling {
  std::vector<size_t> places;  // Of the characters that become s.
  bool known = false;
};

// A word never ends in a long s. Two of them in a ligature look like "ff" or "fl".
std::vector<size_t> doubtful_places(const std::vector<ReadCharacter>& characters) {
  std::vector<size_t> places;
  for (size_t i = 0; i + 1 < characters.size() && places.size() < most_doubtful_letters; ++i) {
    if (characters[i + 1].bidi != Bidi::left_to_right && characters[i + 1].text != "-" &&
        characters[i + 1].text != "'")
      continue;
    if (characters[i].text == "f" ||
        (characters[i].text == "l" && i > 0 && characters[i - 1].text == "f")) {
      places.push_back(i);
    }
  }
  return places;
}

// Tries each subset of the doubtful places.
Respelling best_respelling(const ReadWord& word, const Lexicon& lexicon, int s) {
  Respelling best;
  const std::vector<size_t> doubtful = doubtful_places(word.characters);
  if (doubtful.empty()) return best;
  std::vector<int> as_read;
  for (const ReadCharacter& character : word.characters) {
    as_read.push_back(allowed_id(lexicon.alphabet(), character.text));
    if (as_read.back() == no_character) return best;
  }
  int least = TokenState::impossible;
  for (unsigned subset = 0; subset < 1U << doubtful.size(); ++subset) {
    std::vector<int> ids = as_read;
    std::vector<size_t> places;
    int total = 0;
    for (size_t i = 0; i < doubtful.size(); ++i) {
      if ((subset >> i & 1) == 0) continue;
      places.push_back(doubtful[i]);
      ids[doubtful[i]] = s;
      total += word.characters[doubtful[i]].text == "f" ? cost::long_s : cost::second_long_s;
    }
    const TokenState state = lexicon.after_token(ids);
    total += state.final_cost(true);
    if (total < least) {
      least = total;
      best = {std::move(places), state.is_known()};
    }
  }
  return best;
}

}  // namespace

void restore_long_s(std::span<Reading> lines, int language, const Lexicon& lexicon) {
  const int s = allowed_id(lexicon.alphabet(), "s");
  if (s == no_character || allowed_id(lexicon.alphabet(), "ſ") != no_character) return;
  const auto for_each_word = [&](const auto& visit) {
    for (Reading& line : lines) {
      for (ReadWord& word : line) {
        if (word.language == language) visit(word);
      }
    }
  };

  size_t words = 0;
  size_t respelt = 0;
  for_each_word([&](ReadWord& word) {
    ++words;
    if (word.in_dictionary || word.characters.size() < 4) return;
    const Respelling respelling = best_respelling(word, lexicon, s);
    respelt += respelling.known && !respelling.places.empty() ? 1 : 0;
  });
  if (respelt < least_respelt || respelt * words_per_respelt < words) return;

  for_each_word([&](ReadWord& word) {
    const Respelling respelling = best_respelling(word, lexicon, s);
    for (const size_t place : respelling.places)
      word.characters[place].text = lexicon.alphabet()[s].text;
    word.in_dictionary = word.in_dictionary || respelling.known;
  });
}

void drop_stray_long_s(std::span<Reading> lines, int language) {
  std::vector<ReadCharacter*> long_ones;
  size_t round_ones = 0;  // Where old print would have the other.
  for (Reading& line : lines) {
    for (ReadWord& word : line) {
      std::vector<ReadCharacter>& characters = word.characters;
      for (size_t i = 0; word.language == language && i < characters.size(); ++i) {
        if (characters[i].text == "ſ") long_ones.push_back(&characters[i]);
        const bool goes_on =
            i + 1 < characters.size() && characters[i + 1].bidi == Bidi::left_to_right;
        round_ones += characters[i].text == "s" && goes_on ? 1 : 0;
      }
    }
  }
  if (long_ones.size() * 10 > round_ones) return;
  for (ReadCharacter* character : long_ones) character->text = "f";
}

}  // namespace recto
