// A page's own text: the words that it really shows, and that its fonts can spell.
//
// A PDF's list of words cannot be believed alone. It has words under black bars, behind pictures
// and in white on white, and words whose font maps glyphs to the wrong characters. So each word is
// checked against the pixels, and one that fails is read as it appears.
#pragma once

#include <functional>
#include <optional>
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
  std::optional<int> confidence;  // If it failed, and was recognised in its place in the line.
  TypeStyle type{};
};

// Words in one direction, with no wide gap and no unread print between them.
using OwnLine = std::vector<OwnWord>;

// A word that was recognised in a crop. Both it and its characters come in printed order.
struct CropWord {
  std::u32string text;
  Box box;
  int confidence = 0;  // Thousandths of a percent.
};

// Recognises each crop as one line.
using CropReader = std::function<std::vector<std::vector<CropWord>>(std::vector<Plane> crops)>;

struct RenderedLayers {
  RgbImage appearance;
  RgbImage text_mask;
  RgbImage without_text;  // No pixels stand for white.
};

// Erases from the appearance what it returns.
std::vector<OwnLine> take_own_text(std::span<const ListedWord> listed, const RenderedLayers& layers,
                                   const CropReader& read, const Deadline& deadline);

}  // namespace recto::pdf
