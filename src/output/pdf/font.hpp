// The font of the text layer. Each code is a UTF-16 unit and shows the same box, so one font serves
// every script. It is the same in every document: OCRmyPDF uses one page's for all the others.
#pragma once

#include <string>
#include <string_view>

#include "output/pdf/syntax.hpp"

namespace recto::pdf {

// OCRmyPDF looks for the font by this name.
constexpr std::string_view font_resource = "/f-0-0";

// In thousandths of the font's size. Viewers highlight from the descent to the ascent.
constexpr int glyph_width = 500;
constexpr int glyph_ascent = 800;
constexpr int glyph_descent = 200;

// Returns the number of the font's object.
int add_font(ObjectWriter& objects, std::string& out);

}  // namespace recto::pdf
