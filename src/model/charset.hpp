// The characters that a model can print.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace recto {

struct CharsetEntry {
  std::string_view text;  // Valid UTF-8, perhaps several code points. Empty for a placeholder.
  int other_case = 0;     // An id: its own if it has no other case.
  int mirror = 0;         // Likewise.
  uint8_t direction = 0;  // The bidirectional class, in ICU's numbering.
  bool letter = false;
  bool lower = false;
  bool upper = false;
  bool digit = false;
  bool punctuation = false;
  bool unspaced = false;  // Of a script that is written without spaces between its words.
};

// Indexed by character id. The texts point into the component that they were parsed from.
using Charset = std::vector<CharsetEntry>;

constexpr int space_id = 0;

// Removes the lines that it reads from `text`.
Charset parse_charset(std::string_view& text);

std::optional<int> find_character(const Charset& charset, std::string_view text);

}  // namespace recto
