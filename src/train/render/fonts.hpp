// The fonts to draw with, and which characters each of them really has.
#pragma once

#include <hb.h>

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace recto::train {

// Bits of a style.
enum : uint8_t { bold = 1, italic = 2, fixed_width = 4 };

// The ink of a glyph, in ems from its origin. Y grows upwards.
struct GlyphBounds {
  float left = 0;
  float right = 0;
  float bottom = 0;
  float top = 0;

  [[nodiscard]] bool empty() const { return right <= left || top <= bottom; }
  bool operator==(const GlyphBounds&) const = default;
};

// One face of a TrueType or OpenType file. Threads may share it.
class Font {
 public:
  // HarfBuzz gives lengths in these parts of an em.
  static constexpr int units = 2048;

  struct Description {
    std::string path;
    int index = 0;  // In a collection. From bit 16 on, one more than a variable font's instance.
    std::string family;
    std::string name;  // "DejaVu Serif Bold"
    uint8_t style = 0;
  };
  explicit Font(Description description);

  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] uint8_t style() const { return description_.style; }
  [[nodiscard]] hb_font_t* shaper() const { return font_.get(); }

  [[nodiscard]] GlyphBounds bounds(uint32_t glyph) const;
  // False also if the font maps `code` to an empty glyph, to a copy of its missing-glyph box, or to
  // a letter that lacks its accent.
  [[nodiscard]] bool has(char32_t code) const;

 private:
  Description description_;
  std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> font_;
  mutable std::vector<std::atomic<uint64_t>> bounds_;  // Packed, or 0 until first asked for.
};

using FontFamily = std::vector<const Font*>;

class FontSet {
 public:
  // Each name is a font file, a folder of them, or a family that Fontconfig knows. Throws if one
  // gives no font.
  explicit FontSet(std::span<const std::string> names);

  // These are sorted by name, so their order does not depend on where the files are.
  [[nodiscard]] const std::deque<Font>& fonts() const { return fonts_; }
  [[nodiscard]] std::span<const FontFamily> families() const { return families_; }

  [[nodiscard]] bool has(char32_t code) const;

 private:
  std::deque<Font> fonts_;
  std::vector<FontFamily> families_;
};

// Spaces, joiners and direction marks, which need no glyph.
bool is_invisible(char32_t code);

}  // namespace recto::train
