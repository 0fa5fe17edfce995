#include "pdf/pdfium/words.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <utf8proc.h>

namespace recto::pdf {
namespace {

using Vector = std::complex<double>;  // In pixels. To multiply by a direction is to turn.

struct Glyph {
  std::u32string text;
  Vector direction;  // Along one of the axes, and of length 1.
  // In pixels, once the page is turned so that the type runs from left to right.
  double left = 0;
  double right = 0;
  double baseline = 0;
  double size = 0;
  int spaces_before = 0;  // On the whole page, with those that PDFium infers.
};

Vector in_pixels(const PageView& view, double x, double y) {
  constexpr int parts = 64;  // PDFium rounds to whole pixels.
  int across = 0;
  int down = 0;
  FPDF_PageToDevice(view.page, 0, 0, view.width * parts, view.height * parts, 0, x, y, &across,
                    &down);
  return Vector(across, down) / double{parts};
}

// Nothing if it is invisible, or has no character.
std::optional<Glyph> glyph_at(const PageView& view, PdfiumText* text, int index) {
  constexpr int invisible_mode = 3;
  const bool is_hyphen = FPDFText_IsHyphen(text, index) == 1;
  if ((FPDFText_HasUnicodeMapError(text, index) == 1 && !is_hyphen) ||
      FPDFTextObj_GetTextRenderMode(FPDFText_GetTextObject(text, index)) == invisible_mode) {
    return std::nullopt;
  }
  double x = 0;
  double y = 0;
  PdfiumMatrix m{};
  PdfiumRectangle box{};
  FPDFText_GetCharOrigin(text, index, &x, &y);
  FPDFText_GetMatrix(text, index, &m);
  FPDFText_GetLooseCharBox(text, index, &box);
  const double size = FPDFText_GetFontSize(text, index);
  const Vector origin = in_pixels(view, x, y);
  const Vector along = in_pixels(view, x + size * m.a, y + size * m.b) - origin;
  const Vector up = in_pixels(view, x + size * m.c, y + size * m.d) - origin;
  const Vector direction = std::abs(along.real()) >= std::abs(along.imag())
                               ? Vector(std::copysign(1, along.real()), 0)
                               : Vector(0, std::copysign(1, along.imag()));
  return Glyph{.text = {is_hyphen ? U'-' : char32_t(FPDFText_GetUnicode(text, index))},
               .direction = direction,
               .left = (origin / direction).real(),
               .right = std::max((in_pixels(view, box.left, box.top) / direction).real(),
                                 (in_pixels(view, box.right, box.bottom) / direction).real()),
               .baseline = (origin / direction).imag(),
               .size = std::abs((up / direction).imag())};
}

// A ligature, or the halves of a character outside the basic plane, come one by one.
void append(std::u32string& text, char32_t next) {
  if (text.back() >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
    text.back() = 0x10000 + ((text.back() & 0x3FF) << 10 | (next & 0x3FF));
  } else {
    text += next;
  }
}

// Glyphs that follow one another near one baseline.
std::vector<std::vector<Glyph>> lines_of(const PageView& view) {
  PdfiumText* const text = FPDFText_LoadPage(view.page);
  std::vector<std::vector<Glyph>> lines;
  for (int i = 0, spaces = 0, count = FPDFText_CountChars(text); i < count; ++i) {
    spaces += int(FPDFText_GetUnicode(text, i) == ' ');
    if (FPDFText_IsGenerated(text, i) == 1 && FPDFText_IsHyphen(text, i) != 1) continue;
    std::optional<Glyph> glyph = glyph_at(view, text, i);
    if (!glyph) continue;
    glyph->spaces_before = spaces;
    Glyph* const last = lines.empty() ? nullptr : &lines.back().back();
    if (last == nullptr || last->direction != glyph->direction ||
        std::abs(last->baseline - glyph->baseline) > glyph->size / 2) {
      lines.push_back({*glyph});
    } else if (last->left == glyph->left && last->right == glyph->right && last->text != U" " &&
               glyph->text != U" ") {
      append(last->text, glyph->text[0]);
    } else {
      lines.back().push_back(*glyph);
    }
  }
  return lines;
}

bool is_right_to_left(const Glyph& glyph) {
  const int kind = utf8proc_get_property(utf8proc_int32_t(glyph.text[0]))->bidi_class;
  return kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL;
}

// PDFium has put Hebrew and Arabic in logical order, and mirrored the brackets among them.
void restore_printed_order(std::span<Glyph> line) {
  constexpr std::u32string_view pairs = U"()[]{}<>«»";
  if (std::ranges::none_of(line, is_right_to_left)) return;
  for (size_t i = 0; i < line.size(); ++i) {
    if (is_right_to_left(line[i])) std::ranges::reverse(line[i].text);
    const bool was_reversed = (i > 0 && line[i].left < line[i - 1].left) ||
                              (i + 1 < line.size() && line[i + 1].left < line[i].left);
    const size_t bracket = pairs.find(line[i].text[0]);
    if (was_reversed && bracket != pairs.npos) line[i].text[0] = pairs[bracket ^ 1];
  }
  std::ranges::stable_sort(line, {}, &Glyph::left);
}

// TeX sets an accent as a glyph of its own, over the letter that it sets next.
void attach_accents(std::vector<Glyph>& line) {
  constexpr std::u32string_view spacing = U"`´ˆ˜¯˘˙¨˚˝ˇ¸˛";
  constexpr std::u32string_view combining =
      U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328";
  for (size_t i = 0; i < line.size(); ++i) {
    const size_t accent = spacing.find(line[i].text);
    const double middle = (line[i].left + line[i].right) / 2;
    for (const size_t letter : {i + 1, i - 1}) {
      if (accent == spacing.npos || letter >= line.size()) continue;
      if (middle <= line[letter].left || middle >= line[letter].right) continue;
      if (line[letter].text == U"ı") line[letter].text = U"i";
      line[letter].text += combining[accent];
      line.erase(line.begin() + ptrdiff_t(i));
      break;
    }
  }
}

double gap_between(const Glyph& a, const Glyph& b) { return (b.left - a.right) / (a.size + 1); }

// As a share of the type size. It is wider in a line whose letters are spaced.
double widest_gap_in_a_word(std::span<const Glyph> line) {
  std::vector<double> gaps = {0};
  for (size_t i = 1; i < line.size(); ++i) gaps.push_back(gap_between(line[i - 1], line[i]));
  std::ranges::sort(gaps);
  return 0.17 + std::clamp(gaps[(gaps.size() - 1) / 2], 0.0, 0.15);
}

bool continues(const Glyph& word, const Glyph& next, double widest_gap) {
  const double gap = gap_between(word, next);
  return word.text != U" " && next.text != U" " && next.left >= word.left && gap > -0.5 &&
         gap < (next.spaces_before == word.spaces_before ? widest_gap : 0.05) &&
         std::abs(next.size - word.size) < word.size / 20 &&
         std::abs(next.baseline - word.baseline) < word.size / 10;
}

std::string element_for(const Glyph& word) {
  // Of the type size, as pdf/parser.hpp has it.
  constexpr double ascent = 0.75;
  const Vector a = Vector(word.left, word.baseline - ascent * word.size) * word.direction;
  const Vector b = Vector(word.right, word.baseline + (1 - ascent) * word.size) * word.direction;
  std::string xml = "<word xMin=\"" + std::to_string(std::min(a.real(), b.real())) + "\" yMin=\"" +
                    std::to_string(std::min(a.imag(), b.imag())) + "\" xMax=\"" +
                    std::to_string(std::max(a.real(), b.real())) + "\" yMax=\"" +
                    std::to_string(std::max(a.imag(), b.imag())) + "\">";
  for (const char32_t character : word.text) {
    utf8proc_uint8_t bytes[5] = {};
    utf8proc_encode_char(utf8proc_int32_t(character), bytes);
    xml += character == '<' ? "&lt;" : character == '&' ? "&amp;" : reinterpret_cast<char*>(bytes);
  }
  return xml + "</word>\n";
}

}  // namespace

std::string word_list(const PageView& view) {
  std::string xml;
  for (std::vector<Glyph>& line : lines_of(view)) {
    restore_printed_order(line);
    attach_accents(line);
    const double widest_gap = widest_gap_in_a_word(line);
    xml += "<line>\n";
    for (size_t i = 0; i < line.size();) {
      Glyph word = line[i];
      for (++i; i < line.size() && continues(word, line[i], widest_gap); ++i) {
        word.text += line[i].text;
        word.right = std::max(word.right, line[i].right);
      }
      if (word.text != U" ") xml += element_for(word);
      // A line runs one way, and ends at a wide gap.
      if (i < line.size() && std::abs(line[i].left - word.right) > word.size) xml += "<line>\n";
    }
  }
  return xml;
}

}  // namespace recto::pdf
