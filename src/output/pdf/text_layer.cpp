#include "output/pdf/text_layer.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "base/integer.hpp"
#include "base/unicode.hpp"
#include "output/escape.hpp"
#include "output/pdf/syntax.hpp"
#include "output/text.hpp"

namespace recto::pdf {
namespace {

// Directions are vectors of this length.
constexpr int64_t unit = 100'000;
constexpr int unit_places = 5;

// `above` is at least the root.
int64_t square_root(int64_t square, int64_t above) {
  while (above * above > square) above = (above + square / above) / 2;
  return above;
}

int64_t length_of(Vector v) {
  return square_root(v.x * v.x + v.y * v.y, std::abs(v.x) + std::abs(v.y));
}

int64_t along(Vector v, Vector direction) { return (v.x * direction.x + v.y * direction.y) / unit; }

bool has_right_to_left(std::span<const Word> words) {
  return std::ranges::count(words, Direction::right_to_left, &Word::direction) > 0;
}

// The axes and the size of a line's type.
struct LineFrame {
  LineFrame(const Line& line, const PageGeometry& geometry) : origin(geometry(line.quad[3])) {
    Vector run = geometry(line.quad[2]) - origin;
    const Vector rise = geometry(line.quad[0]) - origin;
    // Poppler breaks up a line that drifts by half its height, so a slight slope is lessened, at
    // the cost of up to a quarter of the height at each end.
    const bool flat = std::abs(run.x) >= std::abs(run.y);
    int64_t& drift = flat ? run.y : run.x;
    const int64_t height = length_of(rise);
    // ActualText cannot help a right-to-left line, since Poppler and Chrome reverse it. Up to
    // about 7 degrees such a line is laid level, which keeps its text whole but off the print.
    level = has_right_to_left(line.words) && std::abs(drift) * 8 <= length_of(run) &&
            std::abs(drift) >= height;
    if (level || (std::abs(drift) < height && std::abs(drift) * 16 <= length_of(run))) {
      const int64_t dropped = level ? drift : std::clamp(drift, -height / 2, height / 2);
      (flat ? origin.y : origin.x) += dropped / 2;
      drift -= dropped;
    }
    if (const int64_t length = length_of(run); length > 0) {
      right = {run.x * unit / length, run.y * unit / length};
    }
    up = {-right.y, right.x};
    if (along(rise, up) < 0) up = {right.y, -right.x};  // The page is mirrored.
    size = std::max<int64_t>(along(rise, up), 10);
  }

  // Keeps the middle where it is.
  void resize(int64_t new_size) {
    margin = (new_size - size) / 2;
    size = new_size;
  }

  [[nodiscard]] Vector at(int64_t x, int64_t y) const {
    return {origin.x + (x * right.x + y * up.x) / unit, origin.y + (x * right.y + y * up.y) / unit};
  }

  Vector origin;
  Vector right = {unit, 0};
  Vector up;
  bool level = false;
  int64_t size = 0;
  int64_t margin = 0;  // Of the type below the line's quad, and above it.
};

// A word's place in its line's frame.
struct Span {
  int64_t left = 0;
  int64_t right = 0;
  int64_t lift = 0;  // Where the line is curved.
};

Span span_of(const Word& word, const LineFrame& frame, const PageGeometry& geometry) {
  const Vector start = geometry(word.quad[3]) - frame.origin;
  const Vector end = geometry(word.quad[2]) - frame.origin;
  const int64_t left = along(start, frame.right);
  return {left, std::max(along(end, frame.right), left + frame.size / 8),
          (along(start, frame.up) + along(end, frame.up)) / 2};
}

// Some viewers ignore spaces and go by gaps alone. So words with a space between them are held
// apart, and those without one, as in Chinese, overlap slightly.
void adjust_gap(Span& left, Span& right, bool spaced, int64_t size) {
  const int64_t shortfall = (spaced ? size / 5 : -size / 100) - (right.left - left.right);
  if (spaced && shortfall <= 0) return;
  left.right -= std::min(shortfall / 2, (left.right - left.left) / 2);
  right.left += std::min(shortfall - shortfall / 2, (right.right - right.left) / 2);
}

class LineWriter {
 public:
  LineWriter(std::span<const Word> words, const LineFrame& frame, const PageGeometry& geometry,
             Fonts& fonts, bool one_font, std::string& out)
      : words_(words), frame_(frame), fonts_(fonts), one_font_(one_font), out_(out) {
    for (const Word& word : words_) spans_.push_back(span_of(word, frame_, geometry));
    const auto on_the_line = [&](const Span& span) {
      return std::abs(span.lift) * 3 < frame_.size;
    };
    if (frame_.level || std::ranges::all_of(spans_, on_the_line)) {
      for (Span& span : spans_) span.lift = 0;
    }
    for (size_t i = 1; i < spans_.size(); ++i) {
      if (!are_neighbours(i - 1, i)) continue;
      const bool rightwards = spans_[i - 1].left <= spans_[i].left;
      adjust_gap(spans_[i - int(rightwards)], spans_[i - int(!rightwards)], words_[i].space_before,
                 frame_.size);
    }
    sloping_ = drift() * 100 > frame_.size * 45 && !has_right_to_left(words_);
  }

  // Poppler takes text for one line only while its baseline stays within half the type's size, and
  // shuffles the pieces of any other. So a sloping line states its text as a whole.
  // Where ActualText nests, Chrome and MuPDF take the innermost, and Poppler heeds only /Span.
  void write() {
    if (sloping_) begin_actual_text("/Span", words_text(words_));
    set_font(0);
    for (size_t i = 0; i < words_.size(); ++i) {
      const bool backwards = words_[i].direction == Direction::right_to_left;
      show_word(words_[i].text, spans_[i], backwards);
      if (i + 1 == words_.size() || !words_[i + 1].space_before) continue;
      Span space = space_after(i, backwards);
      if (backwards) {
        space.right += overlap(space.right - space.left + frame_.size / 2);
        space.left -= overlap((spans_[i + 1].right - spans_[i + 1].left) / letter_count(i + 1));
      }
      start_run(space, space.right - space.left, backwards);
      show(U" ");
    }
    if (sloping_) out_ += "EMC\n";
  }

 private:
  // How far the baseline strays across the axis of the page that it runs along.
  [[nodiscard]] int64_t drift() const {
    const bool flat = std::abs(frame_.right.x) >= std::abs(frame_.right.y);
    std::vector<int64_t> levels;
    for (const Span& span : spans_) {
      for (const int64_t x : {span.left, span.right}) {
        const Vector point = frame_.at(x, span.lift);
        levels.push_back(flat ? point.y : point.x);
      }
    }
    const auto [lowest, highest] = std::ranges::minmax(levels);
    return highest - lowest;
  }

  void begin_actual_text(const char* tag, std::string_view text) {
    out_ += ' ';
    out_ += tag + ("<</ActualText" + text_string(text)) + ">>BDC\n";
  }

  [[nodiscard]] int64_t letter_count(size_t word) const {
    return std::max<int64_t>(1, int64_t(code_points(words_[word].text).size()));
  }

  // Where directions mix, the next word to be read may lie beyond others.
  [[nodiscard]] bool are_neighbours(size_t a, size_t b) const {
    if (words_[a].direction == words_[b].direction) return true;
    const int64_t from = std::min(spans_[a].left, spans_[b].left);
    const int64_t to = std::max(spans_[a].left, spans_[b].left);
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

  void set_font(int plane) {
    plane_ = plane;
    out_ += fonts_.use(plane) + ' ' + decimal(frame_.size + int(nudged_), length_places) + " Tf\n";
  }

  [[nodiscard]] std::u32string codes_of(std::u32string_view letters) const {
    return one_font_ ? utf16_units(letters) : std::u32string(letters);
  }

  // Within a line's ActualText, Chrome finds the place only of text that has its own. And not all
  // viewers put surrogates together.
  void show(std::u32string_view letters) {
    const std::u32string codes = codes_of(letters);
    const bool stated = sloping_ || codes != letters;
    if (stated) begin_actual_text(sloping_ ? "/Part" : "/Span", to_utf8(letters));
    for (size_t i = 0; i < codes.size();) {
      if (const int plane = int(codes[i] >> 16); plane != plane_) {
        out_ += ' ';
        set_font(plane);
      }
      out_ += '<';
      for (; i < codes.size() && int(codes[i] >> 16) == plane_; ++i) append_hex(out_, codes[i], 4);
      out_ += ">Tj\n";
    }
    if (stated) out_ += "EMC\n";
  }

  // Puts the pen at the start of `span`, with glyphs `width` wide.
  void start_run(const Span& span, int64_t width, bool backwards) {
    const Vector pen{backwards ? span.right : span.left, span.lift};
    const int sign = backwards ? -1 : 1;
    if (std::exchange(sign_, sign) == sign) {
      out_ += lengths({sign * (pen.x - pen_.x), pen.y - pen_.y}) + " Td ";
    } else {
      for (const int64_t entry :
           {sign * frame_.right.x, sign * frame_.right.y, frame_.up.x, frame_.up.y}) {
        out_ += decimal(entry, unit_places) + ' ';
      }
      out_ +=
          lengths(frame_.at(pen.x, pen.y - frame_.margin + frame_.size * glyph_descent / 1000)) +
          " Tm ";
    }
    pen_ = pen;
    constexpr int64_t whole = 10'000;  // In hundredths of a percent.
    out_ += decimal(std::max<int64_t>(1, width * whole * 1000 / (frame_.size * glyph_width)), 2) +
            " Tz";
  }

  void show_word(const std::string& text, const Span& span, bool backwards) {
    const std::u32string letters = code_points(text);
    if (letters.empty()) return;
    if (backwards) return show_backwards(letters, span);
    start_run(span, (span.right - span.left) / int64_t(codes_of(letters).size()), false);
    show(letters);
  }

  // Right-to-left letters are in reading order, and mirrored so that they advance to the left.
  // Viewers that expect such text in visual order have to be kept from reversing it: pdf.js by a
  // tiny change of size, which ends its run at each letter, and MuPDF by letters that overlap.
  void show_backwards(std::u32string_view letters, const Span& span) {
    const auto count = int64_t(letters.size());
    const int64_t length = span.right - span.left;
    const int64_t shared = std::min(overlap(length / count), length * 3 / 4);
    const int64_t pitch = (length - shared) / count;
    start_run(span, pitch + shared, true);
    for (; !letters.empty(); letters.remove_prefix(1)) {
      show(letters.substr(0, 1));
      out_ += decimal(pitch, length_places) + " 0 Td ";
      pen_.x -= pitch;
      nudged_ = !nudged_;
      set_font(plane_);
    }
  }

  // MuPDF ignores less than 0.15 of the geometric mean of a font's height and its stretched width.
  [[nodiscard]] int64_t overlap(int64_t pitch) const {
    const int64_t stretched = (pitch + frame_.size / 4) * 1000 / glyph_width;
    return square_root(stretched * frame_.size, stretched + frame_.size) / 5;
  }

  std::span<const Word> words_;
  LineFrame frame_;
  std::vector<Span> spans_;
  bool sloping_ = false;
  Fonts& fonts_;
  bool one_font_;
  std::string& out_;
  // What has been set so far.
  int plane_ = 0;
  int sign_ = 0;
  Vector pen_;
  bool nudged_ = false;
};

// Poppler keeps lines in one column only if they are of one size and no more than one and a half
// times that apart. So those of about the block's usual height all get one size, a little larger.
int64_t usual_size(const Block& block, const PageGeometry& geometry) {
  std::vector<int> sizes;
  for (const Paragraph& paragraph : block.paragraphs) {
    for (const Line& line : paragraph.lines) sizes.push_back(int(LineFrame(line, geometry).size));
  }
  return percent_of(median(std::move(sizes)), 110);
}

}  // namespace

std::string text_layer(const Page& page, const PageGeometry& geometry, Fonts& fonts,
                       const TextLayerOptions& options) {
  const auto left_out = [&](const Word& word) { return options.recognised_only && word.from_pdf; };
  std::string layer;
  for (const Block& block : page.blocks) {
    if (block.paragraphs.empty()) continue;
    const int64_t usual = usual_size(block, geometry);
    std::string text;
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) {
        LineFrame frame(line, geometry);
        if (frame.size * 3 >= usual * 2 && frame.size * 8 <= usual * 9) frame.resize(usual);
        const auto end = line.words.end();
        for (auto first = std::ranges::find_if_not(line.words, left_out); first != end;) {
          const auto last = std::find_if(first, end, left_out);
          LineWriter({first, last}, frame, geometry, fonts, options.one_font, text).write();
          first = std::find_if_not(last, end, left_out);
        }
      }
    }
    if (!text.empty()) layer += "BT\n3 Tr\n" + text + "ET\n";  // Neither filled nor stroked.
  }
  return layer;
}

}  // namespace recto::pdf
