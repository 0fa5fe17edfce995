// How likely a token is, judged character by character.
//
// The dictionaries expect leading punctuation, then a word, a number or one of the user's entries,
// then trailing punctuation. Any other token is possible too, at a cost that depends on its shape.
#pragma once

#include <array>
#include <cstdint>

#include "decode/alphabet.hpp"
#include "decode/user_entries.hpp"
#include "model/dawg.hpp"

namespace recto {

// One way in which the characters so far may begin a known token.
struct Cursor {
  enum class Part : uint8_t { leading, word, number, user_entry, trailing };
  // A capital may stand for a small letter at the start of a word, or all through it.
  enum class Case : uint8_t { start, capitals, only_capitals, as_listed };

  uint32_t node;
  uint32_t trailing_node;  // Where the punctuation graph goes on after the word.
  int cost;
  Part part;
  Case letter_case;
};

// Costs count from the start of the token.
struct TokenState {
  static constexpr int capacity = 8;
  static constexpr int impossible = 1 << 24;

  int unknown = 0;          // As a token that no dictionary has.
  int known = impossible;   // As a known token that ends here.
  int broken = impossible;  // As the start of a known word that goes on in the next line.
  Shape last = Shape::space;
  Shape before_last = Shape::space;
  uint8_t count = 0;
  bool inside_word = false;  // The last character continues a word of an unspaced script.
  std::array<Cursor, capacity> cursors{};

  // What the token costs at best, however it goes on.
  [[nodiscard]] int least_cost() const;
  [[nodiscard]] int final_cost(bool ends_line) const;
  // Equal for states that will judge the characters to come alike.
  [[nodiscard]] uint32_t signature() const;
  void add(const Cursor& cursor);
};

class Lexicon {
 public:
  // `alphabet` and what the dictionaries point to must outlive it.
  Lexicon(const Alphabet& alphabet, const Dictionaries& dictionaries, const DecodeOptions& options);

  [[nodiscard]] const TokenState& start() const { return start_; }

  // Whether a character of this shape is the end of the token before it. Scripts without spaces
  // make one token of each run of their letters.
  [[nodiscard]] static bool ends_token(const TokenState& state, Shape next) {
    if (next == Shape::space) return true;
    return (next == Shape::unspaced) != (state.last == Shape::unspaced);
  }

  // For any character but a space.
  [[nodiscard]] TokenState advanced(const TokenState& state, int id) const;

 private:
  [[nodiscard]] std::optional<Dawg::Edge> follow(const Dawg& dawg, uint32_t node, int id) const;
  void advance_unspaced(const TokenState& state, int id, TokenState& next) const;
  void advance_punctuation(Cursor cursor, int id, TokenState& next) const;
  void advance_word(Cursor cursor, int id, TokenState& next) const;
  void await_word(uint32_t leading_node, int cost, TokenState& next) const;
  static void step_to(Cursor cursor, Dawg::Edge edge, TokenState& next);

  const Alphabet& alphabet_;
  Dictionaries dictionaries_;
  UserEntries user_entries_;
  TokenState start_;
};

}  // namespace recto
