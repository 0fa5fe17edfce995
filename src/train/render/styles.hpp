// Chooses the font of each character of a line.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "train/learn/random.hpp"
#include "train/render/fonts.hpp"

namespace recto::train {

struct CharacterStyle {
  const Font* font = nullptr;
  uint8_t style = 0;  // Bold or italic that the font lacks is imitated.
  char32_t code = 0;  // What the font is asked for: '2' for a '²' that is made from a digit.
  float scale = 1;
  float rise = 0;  // In ems.

  [[nodiscard]] bool same_run(const CharacterStyle& other) const {
    return font == other.font && style == other.style && scale == other.scale && rise == other.rise;
  }
};

// One for each character of `text`, in a font that has it. `fonts` must have them all.
std::vector<CharacterStyle> choose_styles(const FontSet& fonts, std::u32string_view text,
                                          Random& random);

}  // namespace recto::train
