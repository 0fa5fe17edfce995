// Words, and runs of them, with what their characters tell about their use.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "structure/tables/judge.hpp"
#include "structure/tables/tables.hpp"

namespace recto::tables {

// Ordered from what most surely goes on with a phrase to what least does.
enum class Start : uint8_t { small_letter, bracket, sign, digit, caseless, capital };
enum class Stop : uint8_t { hyphen, comma, letter, digit, sign, colon, full_stop };

// A word or several on one baseline.
struct Text {
  Box box;  // From its tall letters to a quarter as far under the baseline.
  int baseline = 0;
  int shade = 0;
  uint32_t hash = 0;  // Of its characters.
  int words = 0;
  int first_word_width = 0;
  int letters = 0;
  int digits = 0;
  int program_signs = 0;
  Start start = Start::sign;
  Stop stop = Stop::sign;
  bool is_marker = false;    // All of it is a bullet, or an item's number or letter.
  bool is_currency = false;  // All of it is such a sign.
  bool has_decimals = false;
  bool is_numbered = false;  // It starts as "Table 3" does.

  [[nodiscard]] int size() const { return baseline - box.top; }
  [[nodiscard]] bool is_numeric() const { return digits > 0 && digits * 2 >= letters; }
  [[nodiscard]] bool is_wordy() const { return letters > digits * 2; }
  // `next` is to its right or under it. The baseline stays the first.
  void append(const Text& next);
};

struct Token : Text {
  int line = 0;
  int word = 0;
};

// From left to right. A leader of dots has the place of the word before it.
std::vector<Token> tokens_of(const InputLine& line, int index);

void add_kinds(Features& features, const Text& text);

// How many of some texts are of each kind.
struct Tally {
  int count = 0;
  int words = 0;
  int width = 0;
  int numeric = 0;
  int decimal = 0;
  int small_starts = 0;
  int colons = 0;
  int full_stops = 0;
  int markers = 0;
  int program_signs = 0;
  int singles = 0;  // Of one character, as a misread bullet is.

  void add(const Text& text);
  void add_to(Features& features) const;
};

// How much of the zone's width has a horizontal rule in it, or of its height a vertical one, in
// percent. Rules that lie side by side count twice.
int ruled_across(const RuleIndex& rules, const Box& zone);
int ruled_down(const RuleIndex& rules, const Box& zone);

// The median of the gaps that can only be spaces. Where there are few, a typical one is assumed.
class SpaceMeter {
 public:
  explicit SpaceMeter(int unit) : unit_(unit), gaps_(2, unit / 2) {}

  void add(std::span<const Token> line);
  [[nodiscard]] int space() const;

 private:
  int unit_;
  std::vector<int> gaps_;
};

// What the steps share.
struct Context {
  const RuleIndex& rules;
  const Judge& judge;
  const Deadline& deadline;
  int unit = 1;   // The usual height of the tall letters.
  int shade = 0;  // The page's usual one.
  int space = 1;  // The usual gap between words.
};

}  // namespace recto::tables
