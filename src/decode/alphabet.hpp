// A model's characters as the search sees them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "decode/options.hpp"
#include "decode/reading.hpp"
#include "model/model.hpp"

namespace recto {

enum class Shape : uint8_t {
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

inline bool is_letter(Shape shape) { return shape >= Shape::lower && shape <= Shape::unspaced; }
inline bool is_punctuation(Shape shape) { return shape >= Shape::hyphen && shape <= Shape::mark; }

// What a character that the network gives may really be.
struct Variant {
  static constexpr int none = -1;

  int first = none;
  int second = none;  // For a ligature.
  int cost = 0;
};

struct AlphabetEntry {
  std::string_view text;
  int lower = 0;  // The id of its lower case, or its own.
  int plain = 0;  // What dictionaries may have in its place, such as ' for ’; or its own id.
  Shape shape = Shape::symbol;
  Bidi bidi = Bidi::neutral;
  bool combines = false;            // With the character before it.
  std::optional<int> cost_alone{};  // For the signs that often stand between spaces.
  bool allowed = true;
  std::vector<Variant> variants{};  // Other than itself.
};

// Indexed by character id. It points into the model.
using Alphabet = std::vector<AlphabetEntry>;

Alphabet make_alphabet(const Model& model, const DecodeOptions& options);

// The id of a character, or Variant::none if it is missing or not allowed.
int allowed_id(const Alphabet& alphabet, std::string_view text);

// Turns text into character ids.
class Speller {
 public:
  explicit Speller(const Alphabet& alphabet);

  // Removes the longest character that `text` starts with and returns its id. If there is none, it
  // removes one code point and returns -1.
  int take(std::string_view& text) const;

 private:
  std::unordered_map<std::string_view, int> ids_;
  size_t longest_ = 0;
};

}  // namespace recto
