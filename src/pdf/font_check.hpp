// Finds the fonts that map their glyphs to the wrong characters, by reading a sample of each.
#pragma once

#include <span>

#include "pdf/word_check.hpp"

namespace recto::pdf {

// No word in such a font stays accepted.
void check_fonts(std::span<CheckedWord> words, const RgbImage& text_mask, const CropReader& read);

}  // namespace recto::pdf
