#include "output/pdf/font.hpp"

#include <bit>
#include <initializer_list>
#include <vector>

namespace recto::pdf {
namespace {

constexpr std::string_view font_name = "GlyphLessFont";
constexpr int em = 1000;

// Everything in a TrueType file is made of big-endian 16-bit words.
std::string words(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += {char(value >> 8), char(value)};
  return bytes;
}

std::string long_word(uint32_t value) { return words({int(value >> 16), int(value & 0xFFFF)}); }

uint32_t checksum(std::string_view bytes) {
  uint32_t sum = 0;
  for (size_t i = 0; i < bytes.size(); ++i) sum += uint32_t{uint8_t(bytes[i])} << (24 - i % 4 * 8);
  return sum;
}

struct Table {
  std::string_view tag;
  std::string bytes;
};

// Sorted by tag. Glyph 0 is empty and glyph 1 is the box.
std::vector<Table> tables() {
  const std::string bounds = words({0, -glyph_descent, glyph_width, glyph_ascent});
  const std::string box = words({1}) + bounds +                 // One contour
                          words({3, 0, 0x0101, 0x0101}) +       // of four points on the curve,
                          words({0, 0, glyph_width, 0}) +       // with these steps in x
                          words({-glyph_descent, em, 0, -em});  // and these in y.
  std::string name =
      words({0, 1, 18, 3, 1, 0x409, 6, 2 * int(font_name.size()), 0});  // PostScript's.
  for (const char letter : font_name) name += words({letter});
  return {
      // One Unicode subtable, of format 4, with only the segment that ends every such table.
      {"cmap", words({0, 1, 3, 1, 0, 12, 4, 24, 0, 2, 2, 0, 0, 0xFFFF, 0, 0xFFFF, 1, 0})},
      {"glyf", box},
      // Version, revision, checksum, magic number, flags, em; two dates; style and formats.
      {"head", words({1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, em}) + std::string(16, '\0') + bounds +
                   words({0, 3, 2, 0, 0})},
      {"hhea", words({1, 0, glyph_ascent, -glyph_descent, 0, glyph_width, 0, 0, glyph_width, 1, 0,
                      0, 0, 0, 0, 0, 0, 2})},
      {"hmtx", words({glyph_width, 0, glyph_width, 0})},
      {"loca", words({0, 0, int(box.size() / 2)})},
      {"maxp", words({1, 0, 2, 4, 1, 0, 0, 1}) + std::string(16, '\0')},
      {"name", name},
      {"post", words({3, 0, 0, 0, 0, 0, 0, 1}) + std::string(16, '\0')},
  };
}

std::string truetype_file() {
  constexpr int entry_size = 16;
  const std::vector<Table> all = tables();
  const int count = int(all.size());
  const int levels = int(std::bit_width(all.size())) - 1;
  std::string file =
      words({1, 0, count, entry_size << levels, levels, (count - (1 << levels)) * entry_size});
  const size_t data_start = file.size() + all.size() * entry_size;
  std::string data;
  size_t head_start = 0;
  for (const Table& table : all) {
    if (table.tag == "head") head_start = data_start + data.size();
    file += std::string(table.tag) + long_word(checksum(table.bytes)) +
            long_word(uint32_t(data_start + data.size())) + long_word(uint32_t(table.bytes.size()));
    data += table.bytes;
    data.resize((data.size() + 3) / 4 * 4);
  }
  file += data;
  return file.replace(head_start + 8, 4, long_word(0xB1B0AFBA - checksum(file)));
}

// Each code stands for itself. The standard would have a range for each first byte, but every
// viewer takes one for all, and Ghostscript 10.00 garbles the text if there are several.
constexpr std::string_view unicode_map =
    "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
    "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
    "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
    "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n"
    "1 beginbfrange\n<0000> <FFFF> <0000>\nendbfrange\n"
    "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n";

// Glyph 1 for every code, since Acrobat objects to glyph 0.
std::string glyph_map() {
  std::string map(size_t{2} << 16, '\0');
  for (size_t i = 1; i < map.size(); i += 2) map[i] = 1;
  return map;
}

}  // namespace

int add_font(ObjectWriter& objects, std::string& out) {
  const auto add = [&](const std::string& entries) {
    const int number = objects.new_number();
    objects.add(number, "<<" + entries + ">>", out);
    return number;
  };
  const auto add_stream = [&](const std::string& entries, std::string_view data) {
    const int number = objects.new_number();
    objects.add_deflated(number, entries, data, out);
    return number;
  };
  const std::string name = '/' + std::string(font_name);
  const std::string width = std::to_string(glyph_width);
  const std::string ascent = std::to_string(glyph_ascent);
  const std::string descent = std::to_string(-glyph_descent);

  const std::string program = truetype_file();
  const int file = add_stream("/Length1 " + std::to_string(program.size()), program);
  const int glyphs = add_stream("", glyph_map());
  const int unicode = add_stream("", unicode_map);
  const int descriptor =
      add("/Type/FontDescriptor/FontName" + name + "/Flags 5/FontBBox[0 " + descent + ' ' + width +
          ' ' + ascent + "]/Ascent " + ascent + "/Descent " + descent + "/CapHeight " + ascent +
          "/ItalicAngle 0/StemV 80/FontFile2 " + reference(file));
  const int descendant =
      add("/Type/Font/Subtype/CIDFontType2/BaseFont" + name +
          "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/DW " + width +
          "/FontDescriptor " + reference(descriptor) + "/CIDToGIDMap " + reference(glyphs));
  return add("/Type/Font/Subtype/Type0/BaseFont" + name + "/Encoding/Identity-H/DescendantFonts[" +
             reference(descendant) + "]/ToUnicode " + reference(unicode));
}

}  // namespace recto::pdf
