// Follows the graphics state through a content stream, as far as it decides what can be seen.
#pragma once

#include <vector>

#include "pdf/qpdf/content.hpp"

namespace recto::pdf {

constexpr Rectangle unit_square = {0, 0, 1, 1};

constexpr int invisible_text_mode = 3;
constexpr int first_clipping_text_mode = 4;

struct TextState {
  Object font = Object::newNull();
  double size = 1;
  double stretch = 1;
  double character_spacing = 0;
  double word_spacing = 0;
  double leading = 0;
  double rise = 0;
  int mode = 0;
  AffineMap line;     // The text matrix at the start of the line.
  RealPoint advance;  // From there, in text space. See GlyphPlacer.

  [[nodiscard]] bool is_vertical() const;
};

struct GraphicsState {
  enum class Fill : uint8_t { black, white, other };

  Rectangle clip;  // Empty if it is no rectangle.
  AffineMap to_page{};
  TextState text{};
  Fill fill = Fill::black;
  double opacity = 1;
  bool is_blended = false;   // Or masked, overprinted, or changed by a transfer function.
  bool is_optional = false;  // Only a renderer knows whether it is shown.

  // Whether text paints or clips.
  [[nodiscard]] bool shows_text() const;
  // The part of the page that an image paints with nothing showing through, or else an empty one.
  // A stencil counts, although it paints only some of its pixels.
  [[nodiscard]] Rectangle opaque_part(const Object& image) const;
  // `placement` comes after the form's own /Matrix.
  [[nodiscard]] GraphicsState inside(const Object& form, const AffineMap& placement = {}) const;
};

class StateTracker {
 public:
  explicit StateTracker(GraphicsState start)
      : state(std::move(start)), is_optional_{state.is_optional} {}

  void follow(const Operation& operation, const Resources& resources);

  GraphicsState state;

 private:
  struct Path {
    std::vector<RealPoint> corners;
    bool is_complex = false;
    bool clips = false;
  };

  void follow_text(const Operation& operation, const Resources& resources);
  void extend_path(const Operation& operation);
  void set_fill(const Operation& operation);
  void set_parameters(const Object& parameters);

  std::vector<bool> is_optional_;  // At the start, and in each marked content that is open.
  std::vector<GraphicsState> saved_;
  Path path_;
};

}  // namespace recto::pdf
