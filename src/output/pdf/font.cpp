#include "output/pdf/font.hpp"

#include "base/byte_reader.hpp"
#include "output/pdf/resources.hpp"
#include "output/pdf/syntax.hpp"

namespace recto::pdf {
namespace {

// The standard would have a range for each first byte of the codes. For plane 0 every viewer takes
// one for all, and Ghostscript 10.00 garbles the text if there are several.
std::string unicode_ranges(int plane) {
  if (plane == 0) return "1 beginbfrange\n<0000> <FFFF> <0000>\nendbfrange\n";
  constexpr unsigned group = 64;  // Of up to 100 ranges.
  std::string ranges;
  for (unsigned high = 0; high < 256; ++high) {
    if (high % group == 0) ranges += std::to_string(group) + " beginbfrange\n";
    std::string byte;
    append_hex(byte, high, 2);
    ranges.append("<").append(byte).append("00> <").append(byte).append("FF> <");
    append_utf16(ranges, unsigned(plane) << 16 | high << 8);
    ranges += high % group == group - 1 ? ">\nendbfrange\n" : ">\n";
  }
  return ranges;
}

std::string unicode_map(int plane) {
  return "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
         "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
         "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
         "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n" +
         unicode_ranges(plane) +
         "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n";
}

// Glyph 1 for every code, since Acrobat objects to glyph 0.
std::string glyph_map() {
  std::string map(size_t{2} << 16, '\0');
  for (size_t i = 1; i < map.size(); i += 2) map[i] = 1;
  return map;
}

}  // namespace

int Fonts::add_deflated(const std::string& entries, std::string_view data) {
  return add_(entries + "/Filter/FlateDecode", flate_encoded(data));
}

int Fonts::add_glyphs() {
  const std::string width = std::to_string(glyph_width);
  const std::string ascent = std::to_string(glyph_ascent);
  const std::string descent = std::to_string(-glyph_descent);
  const int file =
      add_deflated("/Length1 " + std::to_string(sizeof glyphless_font), as_text(glyphless_font));
  const int map = add_deflated("", glyph_map());
  const int descriptor =
      add_("/Type/FontDescriptor/FontName/GlyphLessFont/Flags 5/FontBBox[0 " + descent + ' ' +
               width + ' ' + ascent + "]/Ascent " + ascent + "/Descent " + descent + "/CapHeight " +
               ascent + "/ItalicAngle 0/StemV 80/FontFile2 " + reference(file),
           {});
  return add_(
      "/Type/Font/Subtype/CIDFontType2/BaseFont/GlyphLessFont"
      "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/DW " +
          width + "/FontDescriptor " + reference(descriptor) + "/CIDToGIDMap " + reference(map),
      {});
}

std::string Fonts::use(int plane) {
  if (glyphs_ == 0) glyphs_ = add_glyphs();
  if (!object_of_plane_.contains(plane)) {
    const int map = add_deflated("", unicode_map(plane));
    object_of_plane_[plane] = add_(
        "/Type/Font/Subtype/Type0/BaseFont/GlyphLessFont/Encoding/Identity-H"
        "/DescendantFonts[" +
            reference(glyphs_) + "]/ToUnicode " + reference(map),
        {});
  }
  return prefix_ + std::to_string(plane);
}

std::string Fonts::resources() const {
  std::string entries;
  for (const auto& [plane, object] : object_of_plane_) {
    entries += prefix_ + std::to_string(plane) + ' ' + reference(object);
  }
  return entries;
}

}  // namespace recto::pdf
