// Writes the content of Layer::text_mask: a page's text, with its forms inlined and nothing else.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pdf/parser.hpp"
#include "pdf/qpdf/glyph_placer.hpp"

namespace recto::pdf {

// The operands of the operators rg and RG.
std::string colour_operands(const TextStyle& style);

// pdftotext lists glyphs as they are printed, but the letters of one glyph as they are read. This
// reverses those of a Hebrew or Arabic ligature, which are in UTF-16BE, and leaves others alone.
std::string in_printed_order(const std::string& letters);

// Text that it leaves out is read from its appearance.
class TextMask {
 public:
  explicit TextMask(const PageFrame& frame) : to_shown_(frame.to_shown()) {}

  // Takes every operation that does not show text.
  void follow(const Operation& operation);
  void show(const Operation& operation, GraphicsState& state);

  void begin_form(const AffineMap& matrix);
  void end_form() { follow({"Q", {}, "Q"}); }

  [[nodiscard]] bool has_text() const { return !runs_.empty(); }
  [[nodiscard]] std::string content() const;
  // The content names each by its index: /0, /1 and so on.
  [[nodiscard]] const std::vector<Object>& fonts() const { return fonts_; }

 private:
  struct Run {
    size_t begin;  // In `content_`.
    size_t end;
    int mode;
    Rectangle box;
    double size;  // Of its type, in default user space.
    bool is_black;
    bool is_translucent;
  };

  void begin_marked_content(const Operation& operation);
  [[nodiscard]] std::optional<TextStyle> style(const GraphicsState& state, int font) const;
  [[nodiscard]] bool is_watermark(const Run& run) const;

  AffineMap to_shown_;
  GlyphPlacer placer_;
  std::string content_;
  std::vector<Run> runs_;
  std::vector<Object> fonts_;
  std::map<std::string, int> font_numbers_;
  std::string settings_;  // The font and the colours that were last set.
};

}  // namespace recto::pdf
