// The fonts of the text layer. Every glyph is the same box, so they serve every script. There is
// one for each plane of Unicode, in which a code is the low 16 bits of a code point. They are the
// same in every document, since OCRmyPDF uses one page's font for all the others.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>

namespace recto::pdf {

// In thousandths of the font's size. Viewers highlight from the descent to the ascent.
constexpr int glyph_width = 500;
constexpr int glyph_ascent = 800;
constexpr int glyph_descent = 200;

// Adds each font to a document when it is first used.
class Fonts {
 public:
  // Adds a dictionary with these entries or, if there is data, a stream. Returns its number.
  using AddObject = std::function<int(const std::string& entries, std::span<const uint8_t> data)>;

  // A font's name among a page's resources is `prefix` and its plane.
  Fonts(std::string prefix, AddObject add) : prefix_(std::move(prefix)), add_(std::move(add)) {}

  // Returns the name.
  std::string use(int plane);
  // Entries for a page's dictionary of fonts: all that have been used.
  [[nodiscard]] std::string resources() const;

 private:
  int add_deflated(const std::string& entries, std::string_view data);
  int add_glyphs();

  std::string prefix_;
  AddObject add_;
  int glyphs_ = 0;  // The CIDFont, which all planes share.
  std::map<int, int> object_of_plane_;
};

}  // namespace recto::pdf
