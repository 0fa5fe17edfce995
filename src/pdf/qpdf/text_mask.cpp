#include "pdf/qpdf/text_mask.hpp"

#include <algorithm>
#include <cmath>

namespace recto::pdf {
namespace {

// Text starts where the text before it on its line ends, so what is left out must still be set.
std::string left_out(std::string_view operation, int mode) {
  return "3 Tr " + unsearchable(operation) + ' ' + std::to_string(mode) + " Tr\n";
}

// /ActualText is needed for ligatures, and for the clusters of Indian scripts. Anything longer need
// not be what the page shows: redaction tools have left names in it.
bool is_one_cluster(const std::string& utf8) {
  constexpr size_t longest_ligature = 3;
  constexpr size_t longest_cluster = 21;  // In bytes, of which these scripts take 3 a character.
  const bool is_indic = std::ranges::all_of(utf8, [](char c) {
    return uint8_t(c) == 0xE0 || uint8_t(c) == 0xE1 || (uint8_t(c) & 0xC0) == 0x80;
  });
  const auto length = std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; });
  return length > 0 &&
         (is_indic ? utf8.size() <= longest_cluster : size_t(length) <= longest_ligature);
}

}  // namespace

std::string colour_operands(const TextStyle& style) {
  return "0 " + operand(TextStyle::green(style.code()) / 255.0) +
         operand(TextStyle::blue(style.code()) / 255.0);
}

std::string in_printed_order(const std::string& letters) {
  if (letters.size() % 2 != 0) return letters;
  std::string reversed;
  for (size_t end = letters.size(); end > 0; end -= 2) {
    const int letter = uint8_t(letters[end - 2]) << 8 | uint8_t(letters[end - 1]);
    if (letter < 0x590 || letter > 0x6FF) return letters;
    reversed += letters.substr(end - 2, 2);
  }
  // No glyph joins an alef to a lam after it, so the writer has reversed those already.
  const bool is_reversed = letters.size() == 4 && letters.ends_with("\x06\x44") &&
                           letters[0] == 6 && letters[1] >= 0x22 && letters[1] <= 0x27;
  return is_reversed ? letters : reversed;
}

void TextMask::follow(const Operation& operation) {
  if (operation.is_among("BDC BMC")) return begin_marked_content(operation);
  if (operation.name == "Q") settings_.clear();
  if (operation.is_among("q Q cm w BT ET Tc Tw Tz TL Ts Tr Td TD Tm T* EMC")) {
    (content_ += operation.source) += '\n';
  }
}

void TextMask::begin_marked_content(const Operation& operation) {
  const auto& tokens = operation.operands;
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i - 1].getValue() != "/ActualText") continue;
    if (tokens[i].getType() != QPDFTokenizer::tt_string) continue;
    const std::string text = Object::newString(tokens[i].getValue()).getUTF8Value();
    if (!is_one_cluster(text)) continue;
    const std::string letters = QUtil::utf8_to_utf16(text).substr(2);
    content_ +=
        "/Span<</ActualText<feff" + QUtil::hex_encode(in_printed_order(letters)) + ">>>BDC\n";
    return;
  }
  content_ += "/P BMC\n";
}

// Nothing for text that is mirrored or runs at a slant, whose words pdftotext cannot place.
std::optional<TextStyle> TextMask::style(const GraphicsState& state, int font) const {
  constexpr double steepest = 0.02;
  const TextState& text = state.text;
  const AffineMap m = AffineMap{text.size * text.stretch, 0, 0, text.size}
                          .then(text.line)
                          .then(state.to_page)
                          .then(to_shown_);
  const auto [across, along] = std::minmax({std::abs(m.a), std::abs(m.b)});
  if (!(across <= along * steepest) || !(m.a * m.d < m.b * m.c)) return std::nullopt;
  const int turns = std::abs(m.a) > std::abs(m.b) ? (m.a > 0 ? 0 : 2) : (m.b > 0 ? 1 : 3);
  const bool vertical = text.is_vertical();
  return TextStyle{font % TextStyle::fonts, (turns + int(vertical)) % 4, vertical};
}

void TextMask::show(const Operation& operation, GraphicsState& state) {
  TextState& text = state.text;
  if (!text.font.isDictionary()) {
    if (operation.starts_line()) content_ += "T*\n";
    return;
  }
  const auto [entry, is_new] = font_numbers_.emplace(text.font.unparse(), int(fonts_.size()));
  if (is_new) fonts_.push_back(text.font);
  const bool paints = state.shows_text() && text.mode < first_clipping_text_mode;
  const std::optional<TextStyle> found = paints ? style(state, entry->second) : std::nullopt;
  std::string settings = '/' + std::to_string(entry->second) + ' ' + operand(text.size) + "Tf ";
  if (found) settings += colour_operands(*found) + "rg " + colour_operands(*found) + "RG\n";
  if (settings != settings_) content_ += settings_ = settings;

  const Rectangle box = placer_.place(operation, state).box;
  if (!found) {
    content_ += left_out(operation.source, text.mode);
    return;
  }
  const bool is_level = (found->quarter_turns % 2 == 0) == (to_shown_.a != 0);
  runs_.push_back({.begin = content_.size(),
                   .end = content_.size() + operation.source.size(),
                   .mode = text.mode,
                   .box = box,
                   .size = is_level ? box.height() : box.width(),
                   .is_black = state.fill == GraphicsState::Fill::black,
                   .is_translucent = state.opacity < 0.9});
  (content_ += operation.source) += '\n';
}

// Large type in a tint, through which or on which small type shows. The mask could not tell their
// ink apart.
bool TextMask::is_watermark(const Run& run) const {
  return std::ranges::any_of(runs_, [&](const Run& other) {
    return (run.is_translucent || run.begin < other.begin) && 2 * other.size < run.size &&
           other.box.within(run.box).area() > 2 * other.size * other.size;
  });
}

std::string TextMask::content() const {
  constexpr double least_watermark = 24;
  int tries_left = 256;  // Each takes as long as there are runs.
  std::string content;
  size_t copied = 0;
  for (const Run& run : runs_) {
    const bool is_tinted = !run.is_black || run.is_translucent;
    if (!is_tinted || run.size < least_watermark || --tries_left < 0 || !is_watermark(run))
      continue;
    content.append(content_, copied, run.begin - copied);
    content += left_out(content_.substr(run.begin, run.end - run.begin), run.mode);
    copied = run.end;
  }
  return content.append(content_, copied);
}

void TextMask::begin_form(const AffineMap& matrix) {
  content_ += "q ";
  for (const double number : {matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f}) {
    content_ += operand(number);
  }
  content_ += "cm\n";
}

}  // namespace recto::pdf
