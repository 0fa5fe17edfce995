// A model's characters as the search sees them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "decode/options.hpp"
#include "decode/reading.hpp"
#include "model/model.hpp"
#include "model/ngrams.hpp"

namespace recto {

enum class CharacterKind : uint8_t {
  space,
  lower,
  upper,
  caseless,  // Other letters, and the marks that combine with letters.
  unspaced,  // A letter of a script that has no spaces between its words.
  digit,
  hyphen,
  joiner,  // Other punctuation that may have a word on both sides: apostrophes, dashes, slashes.
  stop,
  comma,
  mark,  // The rest of the punctuation.
  symbol,
};

inline bool is_letter(CharacterKind kind) {
  return kind >= CharacterKind::lower && kind <= CharacterKind::unspaced;
}
inline bool is_punctuation(CharacterKind kind) {
  return kind >= CharacterKind::hyphen && kind <= CharacterKind::mark;
}

constexpr int no_character = -1;

// What a character that the network gives may really be.
struct LookAlike {
  int first = no_character;
  int second = no_character;  // For a ligature.
  int cost = 0;
};

struct AlphabetEntry {
  std::string_view text;
  int lower = 0;  // The id of its lower case, or its own.
  int plain = 0;  // What dictionaries may have in its place, such as ' for ’; or its own id.
  CharacterKind kind = CharacterKind::symbol;
  Bidi bidi = Bidi::neutral;
  bool combines = false;               // With the character before it.
  std::optional<int> cost_as_token{};  // For the signs that often stand between spaces.
  bool allowed = true;
  std::vector<LookAlike> look_alikes{};  // Other than itself.
  // Only for a multilingual model.
  Label label = no_label;
  int script_mark = 0;
};

// What a prior says of a token that goes no further.
struct TokenEnd {
  int cost = 0;
  bool known = false;  // It is a word, a number or one of the user's entries.
};

// Indexed by character id. It points into the model.
using Alphabet = std::vector<AlphabetEntry>;

Alphabet make_alphabet(const Model& model, const DecodeOptions& options);

// The id of a character, or no_character if it is missing or not allowed.
int allowed_id(const Alphabet& alphabet, std::string_view text);

}  // namespace recto
