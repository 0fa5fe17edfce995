// The cost of a text to the built-in model, found character by character.
//
// Only words are weighed by their spelling, and none costs more than it would as a code. Numbers,
// codes and addresses cost the same whatever their letters and digits are.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "decode/alphabet.hpp"
#include "decode/calibration.hpp"
#include "decode/word_lists.hpp"
#include "model/ngrams.hpp"

namespace recto {

// It points to what it is made from, and costs nothing to make.
class NgramPrior {
 public:
  static constexpr int impossible = 1 << 24;

  // Of a token, which is what stands between two spaces. Costs count from its start.
  struct State {
    NgramContext context;
    int closed = 0;  // What comes before the present run of letters and digits.
    // That run as a word or number, and as a code.
    int known = 0;
    int code = 0;

    // The user's entries that the token may begin, and its cost as one of them.
    std::array<uint32_t, 4> entries{};
    uint8_t entry_count = 0;
    int entry_length = 0;
    int as_entry = impossible;

    CharacterKind last = CharacterKind::space;
    CharacterKind before_last = CharacterKind::space;
    bool in_run = false;
    bool starts_line = false;  // Until its first letter or digit.
    bool is_lone_mark = false;
    bool is_hexadecimal = false;  // The run, so far.
    bool after_colon = false;
    bool is_address = false;
    bool was_known = false;  // The last run that was closed.

    // What the token costs at best, if it goes on as a usual word does.
    [[nodiscard]] int least_cost() const;
    // Equal for states that give about the same costs to all characters that may follow.
    [[nodiscard]] uint32_t signature() const;
  };

  // Without `spelling`, every run of letters is a code.
  NgramPrior(const Alphabet& alphabet, const EntryTrie& user_entries, const NgramModel* spelling,
             const PriorCosts& costs)
      : alphabet_(alphabet), user_entries_(user_entries), spelling_(spelling), costs_(costs) {}

  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
  [[nodiscard]] State start() const;

  // Adds to `settled_cost` the cost of a token that this ends.
  [[nodiscard]] State advanced(const State& state, int id, int64_t& settled_cost) const;

  [[nodiscard]] TokenEnd ended(State state, bool ends_line) const;

 private:
  // Returns its cost.
  int end_token(State& state) const;
  void extend_run(State& state, const AlphabetEntry& entry) const;
  void close_run(State& state, bool at_hyphen) const;
  void add_sign(State& state, const AlphabetEntry& entry) const;
  void follow_entries(State& state, int id) const;
  [[nodiscard]] int weighed(int spelling_cost) const;

  const Alphabet& alphabet_;
  const EntryTrie& user_entries_;
  const NgramModel* spelling_;
  const PriorCosts& costs_;
};

}  // namespace recto
