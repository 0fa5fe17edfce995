// Sorts a sheet's components into those that may be text and those that are not.
#pragma once

#include <cstdint>
#include <vector>

#include "prepare/prepared_page.hpp"
#include "segment/grid.hpp"
#include "segment/level_frame.hpp"

namespace recto {

enum class GlyphKind : uint8_t {
  dust,     // Too small to build on. It is left in the strips, since faint letters crumble to it.
  speck,    // Far smaller than a full stop of this page.
  letter,   // Or a mark, or several letters that touch.
  leader,   // One of a row of dots or dashes.
  graphic,  // A picture, a frame or what is left of a rule.
};

// One for each component.
struct Glyph {
  Box box;  // In the level frame.
  int64_t area = 0;
  GlyphKind kind = GlyphKind::letter;
};

std::vector<Glyph> find_glyphs(const PreparedPage& sheet, const Deadline& deadline);

}  // namespace recto
