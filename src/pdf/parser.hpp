// What the reading half of the libqpdf module gives to the library.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/geometry.hpp"
#include "base/limits.hpp"
#include "base/type_style.hpp"
#include "pdf/module.hpp"
#include "pdf/rectangle.hpp"

namespace recto::pdf {

// The part of a page that a viewer shows.
struct PageFrame {
  Rectangle box;          // In default user space. Never empty.
  int quarter_turns = 0;  // Clockwise.
  double unit = 1;        // Of that space, in points.

  // To the page as it is shown: in the same unit, from the top left corner, with y downwards.
  [[nodiscard]] AffineMap to_shown() const {
    const AffineMap turned[] = {{1, 0, 0, -1, -box.left, box.top},
                                {0, 1, 1, 0, -box.bottom, -box.left},
                                {-1, 0, 0, 1, box.right, -box.bottom},
                                {0, -1, -1, 0, box.top, box.right}};
    return turned[quarter_turns];
  }
};

// An image that is all that its page shows.
struct Scan {
  enum class Coding : uint8_t { samples, group_4, jpeg, jpeg_2000 };

  Point size;
  AffineMap placement;  // From the unit square to default user space.
  Coding coding = Coding::samples;
  int channels = 1;  // Grey, RGB or CMYK.
  int bits = 8;
  bool zero_is_white = false;  // In Group 4, what fax calls white is 0.
  std::string palette;         // If there is one, red, green and blue for each sample value.
  std::string data;
};

// In the text mask each glyph's colour tells how it was set, since pdftotext does not. Red is 0, so
// that it gives the coverage of a pixel. Green and blue have 5 bits each, which survive the
// rounding of a pixel that is half covered.
struct TextStyle {
  static constexpr int fonts = 128;
  static constexpr int codes = fonts * 8;

  int font = 0;           // A page with more fonts uses numbers again.
  int quarter_turns = 0;  // Clockwise from left to right, on the page as it is shown.
  bool vertical = false;  // Upright glyphs that run down the page.

  [[nodiscard]] int code() const { return font * 8 + quarter_turns * 2 + int(vertical); }
  static TextStyle of(int code) { return {code / 8, code / 2 % 4, code % 2 != 0}; }

  static int green(int code) { return code / 32 * 8 + 4; }
  static int blue(int code) { return code % 32 * 8 + 4; }
  static int code_of(int green, int blue) { return green / 8 * 32 + blue / 8; }
};

// The share of a word's box that is above the baseline. The box is as high as the type size.
constexpr int ascent_percent = 75;

// The pages of PageContent::cut_out.
enum Layer : uint8_t {
  appearance = 1,    // The page as a viewer shows it.
  text_mask = 2,     // Its text alone, whether or not anything hides it, but no invisible text.
  without_text = 3,  // Left out if it would be blank.
};

// A page that has neither a scan nor layers is blank.
struct PageContent {
  PageFrame frame;
  std::optional<Scan> scan;

  std::string cut_out;  // A PDF that holds only this page, in layers, and is not encrypted.
  int layers = 0;
  std::vector<TypeStyle> font_styles;  // By TextStyle::font.
  double scan_resolution = 0;          // If images fill most of the page, their pixels per inch.
  RealPoint scan_density;  // Of the finest such image: pixels to a unit, as the page is shown.
  bool needs_font_data = false;  // It has a Chinese, Japanese or Korean font that is not whole.

  std::string damage;  // The first thing that was found missing.
};

struct PageRequest {
  int page = 0;
  bool accepts_scan = true;
  bool wants_text = true;  // Otherwise the only layer is the appearance.
  Limits limits;
  Deadline deadline;
};

// Any threads may use one at once.
class Parser {
 public:
  virtual ~Parser() = default;
  [[nodiscard]] virtual int page_count() const = 0;
  virtual Failure parse(const PageRequest& request, PageContent& content) const = 0;
};

}  // namespace recto::pdf
