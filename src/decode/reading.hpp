// The text of one strip, from left to right as printed, before it is placed on the page.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/type_style.hpp"

namespace recto {

enum class Bidi : uint8_t {
  neutral,
  left_to_right,
  right_to_left,
  number,
  arabic_number,
  number_separator,
  number_terminator,
  common_separator,
};

struct ReadCharacter {
  std::string text;  // UTF-8; may be several code points.
  // Columns of the strip. Neighbours meet half-way, so these are wider than the ink.
  int left = 0;
  int right = 0;
  int confidence = 0;  // Thousandths of a percent, as everywhere.
  Bidi bidi = Bidi::neutral;
  int doubt = 0;  // Minus the log probability of its least certain timestep, in 1/1024ths.
};

struct ReadWord {
  std::vector<ReadCharacter> characters;  // Never empty, and never a space.
  int confidence = 0;                     // A clean word has 93% or more.
  int cost = 0;                           // Minus the log probability of its path, in 1/1024ths.
  bool in_dictionary = false;             // A word, number, user word or pattern.
  bool space_before = true;    // False between the words of scripts that are written without.
  int language = 0;            // Index among the engine's languages.
  int prior_cost = 0;          // How unlikely its text is, in the units of `cost`. May be negative.
  bool right_to_left = false;  // Set by in_reading_order().
  int doubt = 0;               // The most of its characters, and of the spaces beside it.
  // The index among the engine's language_names(). The built-in model reads many languages.
  int language_name = 0;
  // The ISO 15924 number of a script that the model tells but cannot read, or 0. Such a word has
  // no text worth keeping.
  int unread_script = 0;
  std::optional<TypeStyle> style{};  // If the model tells it.

  // In printed order only.
  [[nodiscard]] int left() const { return characters.front().left; }
  [[nodiscard]] int right() const { return characters.back().right; }

  [[nodiscard]] std::string text() const {
    std::string joined;
    for (const ReadCharacter& character : characters) joined += character.text;
    return joined;
  }
};

using Reading = std::vector<ReadWord>;

}  // namespace recto
