// The cost of a token, which is what stands between two spaces, found character by character.
//
// The dictionaries expect leading punctuation, then a word, a number or one of the user's entries,
// then trailing punctuation. Any other token is possible too, at a cost that depends on the kinds
// of its characters.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "decode/alphabet.hpp"
#include "decode/word_lists.hpp"
#include "model/dawg.hpp"

namespace recto {

// One way in which the characters so far may begin a known token.
struct Cursor {
  enum class Part : uint8_t { leading, word, number, user_entry, common_word, trailing };
  // A capital may stand for a small letter at the start of a word, or all through it.
  enum class Case : uint8_t { start, capitals, only_capitals, as_listed };

  uint32_t node;
  uint32_t trailing_node;  // Where the punctuation graph goes on after the word.
  int cost;
  Part part;
  Case letter_case;
};

// What kind of token a state follows or, once it has characters, is.
enum class Context : uint8_t { line_start, other, lower_word, capitals, number, stop, comma };

// Costs count from the start of the token.
struct TokenState {
  static constexpr int capacity = 8;
  static constexpr int impossible = 1 << 24;

  int unknown = 0;          // As a token that no dictionary has.
  int known = impossible;   // As a known token that ends here.
  int broken = impossible;  // As the start of a known word that goes on in the next line.
  CharacterKind last = CharacterKind::space;
  CharacterKind before_last = CharacterKind::space;
  Context context = Context::line_start;
  uint8_t count = 0;
  bool inside_word = false;  // The last character continues a word of an unspaced script.
  std::array<Cursor, capacity> cursors{};

  // What the token costs at best, however it goes on.
  [[nodiscard]] int least_cost() const;
  [[nodiscard]] int final_cost(bool ends_line) const;
  [[nodiscard]] bool is_known() const { return known < unknown; }
  // Equal for states that give the same costs to all characters that may follow.
  [[nodiscard]] uint32_t signature() const;
  void add(const Cursor& cursor);
};

class Lexicon {
 public:
  using State = TokenState;

  // The model must outlive it. Throws Status::argument for a malformed pattern.
  Lexicon(const Model& model, const DecodeOptions& options);

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] const EntryTrie& user_entries() const { return user_entries_; }
  [[nodiscard]] const TokenState& start() const { return start_; }

  // Adds to `settled_cost` what is settled by now, such as the cost of a token that this ends.
  [[nodiscard]] TokenState advanced(const TokenState& state, int id, int64_t& settled_cost) const;

  [[nodiscard]] static TokenEnd ended(const TokenState& state, bool ends_line) {
    return {state.final_cost(ends_line), state.is_known()};
  }

  // The state at the end of a token that stands alone.
  [[nodiscard]] TokenState after_token(std::span<const int> ids) const;

 private:
  [[nodiscard]] std::optional<Dawg::Edge> follow(const Dawg& dawg, uint32_t node, int id) const;
  [[nodiscard]] const EntryTrie& trie_of(Cursor::Part part) const {
    return part == Cursor::Part::user_entry ? user_entries_ : common_words_;
  }
  [[nodiscard]] TokenState within_token(const TokenState& state, int id) const;
  void advance_unspaced(const TokenState& state, int id, TokenState& next) const;
  void advance_punctuation(Cursor cursor, int id, TokenState& next) const;
  void advance_word(Cursor cursor, int id, TokenState& next) const;
  void add_start_cursors(uint32_t leading_node, int cost, TokenState& next) const;
  static void step_to(Cursor cursor, Dawg::Edge edge, TokenState& next);

  Alphabet alphabet_;
  Dictionaries dictionaries_;
  EntryTrie user_entries_;
  EntryTrie common_words_;
  TokenState start_;
};

}  // namespace recto
