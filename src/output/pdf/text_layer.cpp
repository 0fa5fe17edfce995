#include "output/pdf/text_layer.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/unicode.hpp"
#include "output/pdf/font.hpp"
#include "output/pdf/syntax.hpp"

namespace recto::pdf {
namespace {

// Directions are vectors of this length.
constexpr int64_t unit = 100'000;
constexpr int unit_places = 5;

int64_t length_of(Vector v) {
  const int64_t square = v.x * v.x + v.y * v.y;
  int64_t root = std::abs(v.x) + std::abs(v.y);
  while (root * root > square) root = (root + square / root) / 2;
  return root;
}

int64_t along(Vector v, Vector direction) { return (v.x * direction.x + v.y * direction.y) / unit; }

// The axes and the size of a line's type.
struct LineFrame {
  LineFrame(const Line& line, const Sheet& sheet) : origin(sheet(line.quad[3])) {
    Vector run = sheet(line.quad[2]) - origin;
    const Vector rise = sheet(line.quad[0]) - origin;
    // Viewers join and order level words best, so a slope too slight to see is dropped.
    const bool flat = std::abs(run.x) >= std::abs(run.y);
    int64_t& drift = flat ? run.y : run.x;
    if (std::abs(drift) * 4 <= length_of(rise) && std::abs(drift) * 16 <= length_of(run)) {
      (flat ? origin.y : origin.x) += drift / 2;
      drift = 0;
    }
    if (const int64_t length = length_of(run); length > 0) {
      right = {run.x * unit / length, run.y * unit / length};
    }
    up = {-right.y, right.x};
    if (along(rise, up) < 0) up = {right.y, -right.x};  // The page is mirrored.
    size = std::max<int64_t>(along(rise, up), 10);
  }

  [[nodiscard]] Vector at(int64_t x, int64_t y) const {
    return {origin.x + (x * right.x + y * up.x) / unit, origin.y + (x * right.y + y * up.y) / unit};
  }

  Vector origin;
  Vector right = {unit, 0};
  Vector up;
  int64_t size = 0;
};

// A word's place in its line's frame.
struct Span {
  int64_t left = 0;
  int64_t right = 0;
  int64_t lift = 0;  // Where the line is curved.
};

Span span_of(const Word& word, const LineFrame& frame, const Sheet& sheet) {
  const Vector start = sheet(word.quad[3]) - frame.origin;
  const Vector end = sheet(word.quad[2]) - frame.origin;
  const int64_t left = along(start, frame.right);
  const int64_t lift = (along(start, frame.up) + along(end, frame.up)) / 2;
  return {left, std::max(along(end, frame.right), left + frame.size / 8),
          std::abs(lift) * 5 > frame.size ? lift : 0};
}

// Some viewers ignore spaces and go by gaps alone. So words with a space between them are held
// apart, and those without one, as in Chinese, are made to touch.
void adjust_gap(Span& left, Span& right, bool spaced, int64_t size) {
  const int64_t gap = right.left - left.right;
  const int64_t least = spaced ? size / 5 : 0;
  if (spaced && gap >= least) return;
  const int64_t shortfall = least - gap;
  left.right = std::max(left.right - shortfall / 2, (left.left + left.right) / 2);
  right.left = std::min(std::max(right.left, left.right + least), (right.left + right.right) / 2);
  if (!spaced)
    left.right = right.left = std::max(right.left + shortfall / 2 * (gap > 0), left.left + 1);
}

class LineWriter {
 public:
  LineWriter(const Line& line, const Sheet& sheet, std::string& out)
      : words_(line.words), frame_(line, sheet), out_(out) {
    for (const Word& word : words_) spans_.push_back(span_of(word, frame_, sheet));
    for (size_t i = 1; i < spans_.size(); ++i) {
      if (!are_neighbours(i - 1, i)) continue;
      const bool rightwards = spans_[i - 1].left <= spans_[i].left;
      adjust_gap(spans_[i - int(rightwards)], spans_[i - int(!rightwards)], words_[i].space_before,
                 frame_.size);
    }
  }

  void write() {
    set_size(frame_.size);
    for (size_t i = 0; i < words_.size(); ++i) {
      const bool backwards = words_[i].direction == Direction::right_to_left;
      show_word(words_[i].text, spans_[i], backwards);
      if (i + 1 < words_.size() && words_[i + 1].space_before)
        show(U" ", space_after(i, backwards), backwards);
    }
  }

 private:
  // Where directions mix, the next word to be read may lie beyond others.
  [[nodiscard]] bool are_neighbours(size_t a, size_t b) const {
    if (words_[a].direction == words_[b].direction) return true;
    const auto [low, high] = std::minmax(spans_[a].left, spans_[b].left);
    const int64_t from = low;
    const int64_t to = high;
    return std::ranges::none_of(spans_,
                                [&](const Span& s) { return s.left > from && s.left < to; });
  }

  // It fills the gap, so that a selection has no holes and the word's own box is exact.
  [[nodiscard]] Span space_after(size_t i, bool backwards) const {
    const Span& word = spans_[i];
    const Span& next = spans_[i + 1];
    int64_t width = backwards ? word.left - next.right : next.left - word.right;
    if (width <= 0 || !are_neighbours(i, i + 1)) width = frame_.size / 8;
    return backwards ? Span{word.left - width, word.left, word.lift}
                     : Span{word.right, word.right + width, word.lift};
  }

  void set_size(int64_t size) {
    out_ += std::string(font_resource) + ' ' + decimal(size, length_places) + " Tf\n";
  }

  void show_word(const std::string& text, const Span& span, bool backwards) {
    const std::u32string letters = code_points(text);
    if (letters.empty()) return;
    // The font has no codes for these but their surrogates, which not all viewers put together.
    const bool beyond_font = std::ranges::max(letters) > 0xFFFF;
    if (beyond_font) out_ += "/Span<</ActualText" + text_string(text) + ">>BDC\n";
    show(letters, span, backwards);
    if (beyond_font) out_ += "EMC\n";
  }

  void show(std::u32string_view letters, const Span& span, bool backwards) {
    std::string codes;
    for (const char32_t letter : letters) append_utf16(codes, letter);
    const int64_t natural = int64_t(codes.size() / 4) * frame_.size * glyph_width;
    const int64_t stretch =
        std::max<int64_t>(1, (span.right - span.left) * 1000 * 100'000 / natural);
    const int sign = backwards ? -1 : 1;
    const Vector start = frame_.at(backwards ? span.right : span.left,
                                   span.lift + frame_.size * glyph_descent / 1000);
    for (const int64_t entry :
         {sign * frame_.right.x, sign * frame_.right.y, frame_.up.x, frame_.up.y}) {
      out_ += decimal(entry, unit_places) + ' ';
    }
    out_ += decimal(start.x, length_places) + ' ' + decimal(start.y, length_places) + " Tm " +
            decimal(stretch, 3) + " Tz";
    out_ += '<' + codes + ">Tj\n";
  }

  const std::vector<Word>& words_;
  LineFrame frame_;
  std::vector<Span> spans_;
  std::string& out_;
};

}  // namespace

std::string text_layer(const Page& page, const Sheet& sheet) {
  std::string out;
  for (const Block& block : page.blocks) {
    if (block.paragraphs.empty()) continue;
    out += "BT\n3 Tr\n";  // Neither filled nor stroked.
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) LineWriter(line, sheet, out).write();
    }
    out += "ET\n";
  }
  return out;
}

}  // namespace recto::pdf
