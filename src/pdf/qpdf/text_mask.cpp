#include "pdf/qpdf/text_mask.hpp"

#include <algorithm>
#include <cmath>

namespace recto::pdf {
namespace {

std::string operand(double number) { return QUtil::double_to_string(number, 8) + ' '; }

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

void TextMask::follow(const Operation& operation, const Resources& resources) {
  const std::string& name = operation.name;
  if (name == "Tf")
    return set_font(operation, resources.find("/Font", operation.operand(1).getValue()));
  if (name == "BDC" || name == "BMC") return begin_marked_content(operation);
  if (name == "q") saved_.push_back(state_);
  if (name == "Q") {
    state_ = saved_.back();
    saved_.pop_back();
  }
  if (name == "BT") text_matrix_ = {};
  if (name == "Tm") {
    text_matrix_ = {operation.number(5), operation.number(4), operation.number(3),
                    operation.number(2)};
  }
  if (name == "Tz") state_.stretch = operation.number(0);
  if (operation.is_among("BT Td TD Tm T*")) position_lost_ = false;
  if (operation.is_among("q Q cm w BT ET Tc Tw Tz TL Ts Tr Td TD Tm T* EMC")) {
    (content_ += operation.source) += '\n';
  }
}

void TextMask::set_font(const Operation& operation, Object font) {
  state_.font = missing;
  if (!font.isDictionary()) return;
  const auto [entry, is_new] = font_numbers_.emplace(font.unparse(), int(fonts_.size()));
  if (is_new) fonts_.push_back(font);
  state_.font = entry->second;
  state_.size = operation.number(0);
  const Object encoding = member(font, "/Encoding");
  state_.vertical = name_of(encoding).ends_with("-V") || name_of(encoding) == "/V" ||
                    number_of(member(encoding, "/WMode")) == 1;
  content_ += '/' + std::to_string(state_.font) + ' ' + operand(state_.size) + "Tf\n";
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
std::optional<TextStyle> TextMask::style(const AffineMap& to_page) const {
  constexpr double steepest = 0.02;
  const AffineMap m = AffineMap{state_.size * state_.stretch, 0, 0, state_.size}
                          .then(text_matrix_)
                          .then(to_page)
                          .then(to_shown_);
  const auto [across, along] = std::minmax({std::abs(m.a), std::abs(m.b)});
  if (state_.font < 0 || !(across <= along * steepest) || !(m.a * m.d < m.b * m.c))
    return std::nullopt;
  const int turns = std::abs(m.a) > std::abs(m.b) ? (m.a > 0 ? 0 : 2) : (m.b > 0 ? 1 : 3);
  return TextStyle{state_.font % TextStyle::fonts, (turns + int(state_.vertical)) % 4,
                   state_.vertical};
}

void TextMask::show(const Operation& operation, const AffineMap& to_page, bool visible) {
  const bool starts_line = operation.is_among("' \"");
  const std::optional<TextStyle> found = style(to_page);
  position_lost_ = (position_lost_ && !starts_line) || !visible || !found;
  if (position_lost_ || !found) {
    if (operation.name == "\"") {
      content_ += operand(operation.number(2)) + "Tw " + operand(operation.number(1)) + "Tc ";
    }
    if (starts_line) content_ += "T*\n";
    return;
  }
  if (state_.colour != found->code()) {
    state_.colour = found->code();
    content_ += colour_operands(*found) + "rg " + colour_operands(*found) + "RG\n";
  }
  (content_ += operation.source) += '\n';
  has_text_ = true;
}

void TextMask::begin_form(const AffineMap& matrix) {
  saved_.push_back(state_);
  content_ += "q ";
  for (const double number : {matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f}) {
    content_ += operand(number);
  }
  content_ += "cm\n";
}

void TextMask::end_form() { follow({"Q", {}, "Q"}, {}); }

}  // namespace recto::pdf
