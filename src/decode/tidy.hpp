// Corrections that need more of the line than the search looks at.
#pragma once

#include "decode/reading.hpp"
#include "model/profile.hpp"

namespace recto {

struct TidyOptions {
  int line_height = 0;  // Of the strip.
  LanguageProfile language;
  bool has_ideographs = false;  // The model reads Chinese or Japanese.
  bool any_character = false;   // No list restricts the characters, so new ones may be brought in.
  bool corrects_text = false;   // See FamilyProfile.
};

void tidy(Reading& line, const TidyOptions& options);

}  // namespace recto
