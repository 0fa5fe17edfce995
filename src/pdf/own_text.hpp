// A page's own text: the words that it really shows, and that its fonts can spell.
//
// A PDF's list of words cannot be believed alone. It has words under black bars, behind pictures
// and in white on white, and words whose font maps glyphs to the wrong characters. So each word is
// checked against the pixels. One that fails is left on the page, to be read as it appears.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/plane.hpp"
#include "pdf/parser.hpp"
#include "pdf/poppler.hpp"

namespace recto::pdf {

struct OwnWord {
  std::u32string text;      // As printed, in the direction of the type.
  Box box;                  // As long as its advance and as high as its type size.
  std::vector<Box> glyphs;  // Its ink, in that direction, cut at each blank. Never empty.
  TextStyle style;
};

// Words that are in one direction, with no wide gap or rejected word between them.
using OwnLine = std::vector<OwnWord>;

// Some words of one font, side by side in black on white, and what the font says they are.
struct FontSample {
  Plane pixels;
  std::u32string text;
};

// Says for each sample whether it reads as something other than its text.
using FontCheck = std::function<std::vector<bool>(std::span<FontSample>)>;

struct RenderedLayers {
  RgbImage appearance;
  RgbImage text_mask;
  RgbImage without_text;  // No pixels stand for white.
};

// Returns the words that pass, and erases them from the appearance.
std::vector<OwnLine> take_own_text(std::span<const ListedWord> words, const RenderedLayers& layers,
                                   const FontCheck& is_misspelt, const Deadline& deadline);

}  // namespace recto::pdf
