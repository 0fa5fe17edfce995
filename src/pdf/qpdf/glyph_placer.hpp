// Finds where the glyphs of a page lie, from the widths that their fonts state.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "pdf/qpdf/graphics_state.hpp"

namespace recto::pdf {

struct Glyph {
  std::string_view code;  // Empty for a number among the operands of TJ, which has no box.
  double displacement;    // The number with which TJ would move as far.
  Rectangle box;          // In default user space, as high as the type size.
};

// One operation's glyphs.
struct TextRun {
  Rectangle box;
  bool is_exact = true;  // Otherwise widths were guessed, as for the standard fonts.
};

class GlyphPlacer {
 public:
  // `operation` shows text. Moves state.text.advance past it.
  TextRun place(const Operation& operation, GraphicsState& state,
                const std::function<void(const Glyph&)>& visit = {});

 private:
  // In thousandths of the type size.
  struct Widths {
    struct Range {
      double first;
      double width;
    };

    explicit Widths(const Object& font);
    [[nodiscard]] double of(std::string_view code) const;

    std::map<double, Range> ranges;  // By their last code.
    double otherwise = 0;
    size_t code_length = 1;
    bool are_exact = false;
  };

  std::map<std::string, Widths> fonts_;
};

}  // namespace recto::pdf
