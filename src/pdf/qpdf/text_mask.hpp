// Writes the content of Layer::text_mask: a page's text, with its forms inlined and nothing else.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pdf/parser.hpp"
#include "pdf/qpdf/content.hpp"

namespace recto::pdf {

// The operands of the operators rg and RG.
std::string colour_operands(const TextStyle& style);

// pdftotext lists glyphs as they are printed, but the letters of one glyph as they are read. This
// reverses those of a Hebrew or Arabic ligature, which are in UTF-16BE, and leaves others alone.
std::string in_printed_order(const std::string& letters);

// Follows the graphics state for itself. Text that it leaves out is read from its appearance.
class TextMask {
 public:
  explicit TextMask(const PageFrame& frame) : to_shown_(frame.to_shown()) {}

  // Takes every operation that does not show text.
  void follow(const Operation& operation, const Resources& resources);
  // `to_page` is the current transformation matrix.
  void show(const Operation& operation, const AffineMap& to_page, bool visible);

  void begin_form(const AffineMap& matrix);
  void end_form();

  [[nodiscard]] bool font_is_missing() const { return state_.font == missing; }
  [[nodiscard]] bool has_text() const { return has_text_; }
  [[nodiscard]] const std::string& content() const { return content_; }
  // The content names each by its index: /0, /1 and so on.
  [[nodiscard]] const std::vector<Object>& fonts() const { return fonts_; }

 private:
  static constexpr int unknown = -1;  // As when a parameter dictionary sets the font.
  static constexpr int missing = -2;

  struct State {
    int font = unknown;
    bool vertical = false;
    double size = 1;
    double stretch = 1;
    int colour = -1;  // The code of the style.
  };

  void set_font(const Operation& operation, Object font);
  void begin_marked_content(const Operation& operation);
  [[nodiscard]] std::optional<TextStyle> style(const AffineMap& to_page) const;

  AffineMap to_shown_;
  std::string content_;
  std::vector<Object> fonts_;
  std::map<std::string, int> font_numbers_;
  State state_;
  std::vector<State> saved_;
  AffineMap text_matrix_;       // Without its translation.
  bool position_lost_ = false;  // Text was left out since the last move to a line's start.
  bool has_text_ = false;
};

}  // namespace recto::pdf
