// Corrections that need more of the line than the search looks at.
#pragma once

#include "decode/reading.hpp"

namespace recto {

struct TidyOptions {
  int line_height = 0;         // Of the strip.
  bool english = false;        // "I" is a word.
  bool square_script = false;  // The model reads Chinese or Japanese.
  bool any_character = false;  // No list restricts the characters, so new ones may be brought in.
  bool as_taught = false;  // The model knows its user's habits of spacing and spelling. They stay.
};

void tidy(Reading& line, const TidyOptions& options);

}  // namespace recto
