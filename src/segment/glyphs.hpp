// Sorts a page's components into those that may be text and those that are not.
#pragma once

#include <cstdint>
#include <vector>

#include "prepare/prepared_page.hpp"
#include "segment/box_index.hpp"
#include "segment/deskew.hpp"

namespace recto {

enum class GlyphKind : uint8_t {
  dust,     // Too small to form a line. It is not erased, as it may be part of a faint letter.
  speck,    // Far smaller than a full stop of this page.
  letter,   // Or a mark, or several letters that touch.
  leader,   // One of a row of dots or dashes.
  graphic,  // A picture, a frame or what is left of a rule.
};

// One for each component.
struct Glyph {
  Box box;  // In the deskewed frame.
  int64_t area = 0;
  GlyphKind kind = GlyphKind::letter;
};

std::vector<Glyph> find_glyphs(const PreparedPage& page, const Deadline& deadline);

}  // namespace recto
