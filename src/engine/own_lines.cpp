#include "engine/own_lines.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "decode/reading_order.hpp"

namespace recto {
namespace {

const utf8proc_property_t& properties_of(char32_t c) {
  return *utf8proc_get_property(utf8proc_int32_t(c));
}

Bidi bidi_of(char32_t c) {
  if (c >= 0x591 && c <= 0x8FF && properties_of(c).bidi_class == UTF8PROC_BIDI_CLASS_NSM) {
    return Bidi::right_to_left;  // A vowel sign of Hebrew or Arabic.
  }
  switch (properties_of(c).bidi_class) {
    case UTF8PROC_BIDI_CLASS_L:
      return Bidi::left_to_right;
    case UTF8PROC_BIDI_CLASS_R:
    case UTF8PROC_BIDI_CLASS_AL:
      return Bidi::right_to_left;
    case UTF8PROC_BIDI_CLASS_EN:
      return Bidi::number;
    case UTF8PROC_BIDI_CLASS_AN:
      return Bidi::arabic_number;
    case UTF8PROC_BIDI_CLASS_ES:
      return Bidi::number_separator;
    case UTF8PROC_BIDI_CLASS_ET:
      return Bidi::number_terminator;
    case UTF8PROC_BIDI_CLASS_CS:
      return Bidi::common_separator;
    default:
      return Bidi::neutral;
  }
}

// Fonts name some glyphs by codes that nobody types: ligatures, the shapes of Arabic letters,
// radicals in place of ideographs, and a soft hyphen that is shown.
std::string as_typed(char32_t c) {
  if (c == 0xAD) return "-";
  std::array<utf8proc_int32_t, 32> parts = {utf8proc_int32_t(c)};
  utf8proc_ssize_t count = 1;
  if ((c >= 0xFB00 && c <= 0xFDF9) || (c >= 0xFE70 && c <= 0xFEFC) ||
      (c >= 0x2F00 && c <= 0x2FD5)) {
    count =
        utf8proc_decompose_char(parts[0], parts.data(), parts.size(),
                                utf8proc_option_t(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT), nullptr);
  }
  std::string text;
  for (const utf8proc_int32_t part : std::span(parts).first(size_t(count))) {
    if (part != ' ') append_utf8(text, char32_t(part));
  }
  return text;
}

// Each with the accents that follow it.
std::vector<ReadCharacter> characters_of(const std::u32string& text) {
  std::vector<ReadCharacter> characters;
  for (const char32_t c : text) {
    const std::string typed = as_typed(c);
    if (typed.empty()) continue;
    const bool is_accent =
        properties_of(c).category == UTF8PROC_CATEGORY_MN && bidi_of(c) != Bidi::right_to_left;
    if (!is_accent || characters.empty()) characters.emplace_back().bidi = bidi_of(c);
    std::string& cluster = characters.back().text;
    if (is_accent && cluster == "ı") cluster = "i";  // As TeX sets í.
    cluster = composed(cluster + typed);
  }
  return characters;
}

// Chinese and Japanese have no spaces, however loosely they are set.
bool is_unspaced(char32_t c) {
  return (c >= 0x3000 && c < 0x3130) || (c >= 0x3400 && c < 0xA000) || (c >= 0xFF00 && c < 0xFFA0);
}

// Works in a frame in which the line's type runs from left to right.
class LineBuilder {
 public:
  LineBuilder(std::span<const pdf::OwnWord> words, Point raster_size)
      : vertical_(words[0].style.vertical),
        to_level_(quarter_turns((4 - words[0].style.quarter_turns) % 4, raster_size)) {
    const pdf::OwnWord* before = nullptr;
    for (const pdf::OwnWord& word : words) {
      add(word, before);
      before = &word;
    }
    const auto length = [](const pdf::OwnWord& word) { return word.text.size(); };
    body_ = to_level_(std::ranges::max_element(words, {}, length)->box);
  }

  [[nodiscard]] const Reading& printed() const { return printed_; }

  [[nodiscard]] Line line(bool right_to_left) const {
    const Transform back = to_level_.inverse();
    const auto quad_over = [&](const Box& box) {
      return back(corners({box.left, body_.top, box.right, body_.bottom}));
    };
    Line line;
    Box line_box;
    for (const ReadWord& read : in_reading_order(printed_, right_to_left)) {
      Word& word = line.words.emplace_back();
      word.confidence = full_confidence;
      Box box;
      for (const ReadCharacter& character : read.characters) {
        const Box ink = ink_between(character.left, character.right);
        word.characters.push_back({character.text, back(ink), character.confidence});
        word.confidence = std::min(word.confidence, character.confidence);
        box = united(box, ink);
      }
      word.text = read.text();
      word.box = back(box);
      word.quad = quad_over(box);
      word.direction = vertical_            ? Direction::top_to_bottom
                       : read.right_to_left ? Direction::right_to_left
                                            : Direction::left_to_right;
      word.style = read.style.value_or(TypeStyle{});
      word.from_pdf = word.confidence == full_confidence;
      word.space_before = read.space_before;
      line_box = united(line_box, box);
    }
    line.box = back(line_box);
    line.quad = quad_over(line_box);
    line.ascent = body_.height() * pdf::ascent_percent / 100;
    line.descent = body_.height() - line.ascent;
    line.x_height = line.ascent * 5 / 8;
    line.baseline_start = back(Point{line_box.left, body_.top + line.ascent});
    line.baseline_end = back(Point{line_box.right, body_.top + line.ascent});
    return line;
  }

 private:
  void add(const pdf::OwnWord& word, const pdf::OwnWord* before) {
    std::vector<ReadCharacter> characters = characters_of(word.text);
    if (characters.empty()) return;
    const size_t first = glyphs_.size();
    for (const Box& glyph : word.glyphs) glyphs_.push_back(to_level_(glyph));
    const int left = glyphs_[first].left;
    const int64_t length = glyphs_.back().right - left;
    const auto count = int64_t(characters.size());
    for (int64_t i = 0; i < count; ++i) {  // Evenly, unless there is a glyph for each.
      ReadCharacter& character = characters[size_t(i)];
      character.confidence =
          word.confidence ? std::min(*word.confidence, full_confidence - 1) : full_confidence;
      character.left = left + int(length * i / count);
      character.right = std::max(character.left + 1, left + int(length * (i + 1) / count));
      if (word.glyphs.size() != characters.size()) continue;
      character.left = glyphs_[first + size_t(i)].left;
      character.right = glyphs_[first + size_t(i)].right;
    }

    // pdftotext also ends a word where the size or the baseline changes.
    const Box box = to_level_(word.box);
    const bool follows = before != nullptr && !printed_.empty();
    const int gap = follows ? box.left - to_level_(before->box).right : box.height();
    if (10 * gap >= box.height() || -gap > box.height()) {  // Or it is typed on a blank.
      printed_.emplace_back().space_before =
          follows && !(2 * gap < box.height() && is_unspaced(before->text.back()) &&
                       is_unspaced(word.text[0]));
    }
    // The longest part of a word gives it its style.
    if (characters.size() > printed_.back().characters.size()) printed_.back().style = word.type;
    std::ranges::move(characters, std::back_inserter(printed_.back().characters));
  }

  [[nodiscard]] Box ink_between(int left, int right) const {
    Box ink;
    for (const Box& glyph : glyphs_) {
      ink = united(ink, intersection(glyph, {left, glyph.top, right, glyph.bottom}));
    }
    return ink.empty() ? Box{left, body_.top, right, body_.bottom} : ink;
  }

  bool vertical_;
  Transform to_level_;
  Box body_;  // Its top and bottom are those of the line's type.
  std::vector<Box> glyphs_;
  Reading printed_;
};

}  // namespace

std::vector<Line> own_lines(std::span<const pdf::OwnLine> lines, Point raster_size,
                            std::span<const Box> regions) {
  std::vector<LineBuilder> builders;
  std::vector<Reading> printed;
  const auto regions_differ = [&](const pdf::OwnWord& a, const pdf::OwnWord& b) {
    return std::ranges::any_of(regions, [&](const Box& region) {
      return region.contains(a.box.centre()) != region.contains(b.box.centre());
    });
  };
  for (const pdf::OwnLine& words : lines) {
    for (auto start = words.begin(); start != words.end();) {
      auto end = std::adjacent_find(start, words.end(), regions_differ);
      if (end != words.end()) ++end;
      printed.push_back(builders.emplace_back(std::span(start, end), raster_size).printed());
      start = end;
    }
  }
  const bool page_is_right_to_left = is_right_to_left(printed);
  const auto runs_backward = [](const ReadWord& word) {
    return std::ranges::count(word.characters, Bidi::right_to_left, &ReadCharacter::bidi) > 0;
  };
  std::vector<Line> built;
  for (const LineBuilder& builder : builders) {
    const Reading& words = builder.printed();
    if (words.empty()) continue;
    built.push_back(builder.line(page_is_right_to_left ? std::ranges::any_of(words, runs_backward)
                                                       : is_right_to_left({&words, 1})));
  }
  return built;
}

}  // namespace recto
