#include "pdf/qpdf/glyph_placer.hpp"

#include <optional>
#include <span>

namespace recto::pdf {

GlyphPlacer::Widths::Widths(const Object& font) {
  const auto add_list = [&](double code, const Object& list, double scale) {
    for (const double width : numbers_of(list)) {
      ranges[code] = {code, width * scale};
      ++code;
    }
  };
  const std::vector<Object> descendants = items(member(font, "/DescendantFonts"));
  if (descendants.empty()) {
    constexpr double usual_width = 500;
    const bool is_type_3 = name_of(member(font, "/Subtype")) == "/Type3";
    add_list(number_of(member(font, "/FirstChar")), member(font, "/Widths"),
             is_type_3 ? 1000 * map_of(member(font, "/FontMatrix")).a : 1);
    are_exact = !ranges.empty();
    otherwise = number_of(member(member(font, "/FontDescriptor"), "/MissingWidth"),
                          are_exact ? 0 : usual_width);
    return;
  }
  code_length = 2;
  otherwise = number_of(member(descendants[0], "/DW"), 1000);
  are_exact = name_of(member(font, "/Encoding")) == "/Identity-H";
  if (!are_exact) return;
  // Each entry is a code and a list of widths, or two codes and the width of all between them.
  std::vector<Object> w = items(member(descendants[0], "/W"));
  for (size_t i = 0; i + 1 < w.size(); i += w[i + 1].isArray() ? 2 : 3) {
    if (w[i + 1].isArray()) {
      add_list(number_of(w[i]), w[i + 1], 1);
    } else if (i + 2 < w.size()) {
      ranges[number_of(w[i + 1])] = {number_of(w[i]), number_of(w[i + 2])};
    }
  }
}

double GlyphPlacer::Widths::of(std::string_view code) const {
  double number = 0;
  for (const char byte : code) number = number * 256 + uint8_t(byte);
  const auto range = ranges.lower_bound(number);
  return range != ranges.end() && range->second.first <= number ? range->second.width : otherwise;
}

TextRun GlyphPlacer::place(const Operation& operation, GraphicsState& state,
                           const std::function<void(const Glyph&)>& visit) {
  TextState& text = state.text;
  if (text.size == 0) return {{}, false};
  const Widths& widths = fonts_.try_emplace(text.font.unparse(), text.font).first->second;
  const bool vertical = text.is_vertical();
  const AffineMap to_page = text.line.then(state.to_page);
  std::optional<Rectangle> whole;
  const auto add = [&](std::string_view code, const Rectangle& in_ems, double displacement) {
    const AffineMap to_line{text.size * text.stretch,  0, 0, text.size, text.advance.x,
                            text.advance.y + text.rise};
    const Rectangle box = code.empty() ? Rectangle{} : in_ems.mapped(to_line.then(to_page));
    if (!code.empty()) whole = whole.value_or(box).united(box);
    if (visit) visit({code, displacement, box});
    (vertical ? text.advance.y : text.advance.x) -=
        displacement / 1000 * text.size * (vertical ? 1 : text.stretch);
  };
  const bool is_array = operation.name == "TJ";
  for (const QPDFTokenizer::Token& token :
       std::span(operation.operands).last(is_array ? operation.operands.size() : 1)) {
    if (token.getType() != QPDFTokenizer::tt_string) {
      if (const double move = number_in(token.getRawValue()); move != 0) add({}, {}, move);
      continue;
    }
    for (size_t at = 0; at < token.getValue().size(); at += widths.code_length) {
      const auto code = std::string_view(token.getValue()).substr(at, widths.code_length);
      const double width = vertical ? -1000 : widths.of(code);
      const double spacing = text.character_spacing + (code == " " ? text.word_spacing : 0);
      add(code, vertical ? Rectangle{-0.5, -1, 0.5, 0} : Rectangle{0, -0.25, width / 1000, 0.75},
          -(width + 1000 * spacing / text.size));
    }
  }
  return {whole.value_or(Rectangle{}), widths.are_exact};
}

}  // namespace recto::pdf
