#include "engine/place.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/unicode.hpp"
#include "decode/reading_order.hpp"
#include "engine/confidence.hpp"
#include "engine/strokes.hpp"

namespace recto {
namespace {

// A line's ink, column by column.
class InkProjection {
 public:
  explicit InkProjection(const LineRecord& line)
      : box_(line.shape().box), columns_(size_t(box_.width())) {
    const Runs& runs = line.source->ink.runs;
    runs.for_each_in(box_, [&](int y, int i) {
      if (line.source->owners[i] != line.index) return;
      const int right = std::min(runs[i].right, box_.right) - box_.left;
      for (int x = std::max(runs[i].left - box_.left, 0); x < right; ++x) {
        PixelColumn& column = columns_[x];
        if (column.ink++ == 0) column.top = y;
        column.bottom = y + 1;
      }
    });
  }

  // Where to separate two characters: at the thinnest ink from `left` to `right`, near `guess`.
  // Between words, a wide gap counts for more than being near.
  [[nodiscard]] int boundary(int left, int guess, int right, bool between_words) const {
    int best = std::clamp(guess, box_.left, box_.right);
    int least = INT32_MAX;
    int blank = 0;
    for (int x = std::max(left, box_.left); x < std::min(right, box_.right); ++x) {
      const int ink = columns_[x - box_.left].ink;
      blank = ink == 0 ? blank + 1 : 0;
      const int cost = (ink == 0 ? 0 : box_.height() + 4 * ink) + std::abs(x - guess) -
                       (between_words ? 8 * blank : 0);
      if (cost >= least) continue;
      least = cost;
      best = x;
    }
    return best;
  }

  // The columns, from `left` to `right`, at which ink starts after a blank.
  [[nodiscard]] std::vector<int> starts_between(int left, int right) const {
    std::vector<int> starts;
    bool blank = true;
    for (int x = std::max(left, box_.left); x < std::min(right, box_.right); ++x) {
      const bool inked = columns_[x - box_.left].ink > 0;
      if (inked && blank) starts.push_back(x);
      blank = !inked;
    }
    return starts;
  }

  // Around the ink in these columns, or if there is none, all of them.
  [[nodiscard]] Box box_between(int left, int right) const {
    left = std::clamp(left, box_.left, box_.right - 1);
    right = std::clamp(right, left + 1, box_.right);
    Box box;
    for (int x = left; x < right; ++x) {
      const PixelColumn& column = columns_[x - box_.left];
      if (column.ink > 0) box = united(box, {x, column.top, x + 1, column.bottom});
    }
    return box.empty() ? Box{left, box_.top, right, box_.bottom} : box;
  }

 private:
  struct PixelColumn {
    int ink = 0;
    int top = 0;
    int bottom = 0;
  };

  Box box_;
  std::vector<PixelColumn> columns_;
};

// The network may emit a letter a whole letter early. Where a word has one patch of ink for each
// character, the patches give the boundaries.
void split_at_blanks(ReadWord& word, const InkProjection& ink) {
  const std::vector<int> starts = ink.starts_between(word.left(), word.right());
  if (starts.size() != word.characters.size()) return;
  for (size_t i = 1; i < starts.size(); ++i) {
    word.characters[i - 1].right = word.characters[i].left = starts[i];
  }
}

// The network says roughly where each character is. From here on columns are whole pixels.
Reading fitted_to_ink(Reading reading, const InkProjection& ink, const Box& line) {
  ReadCharacter* previous = nullptr;
  for (ReadWord& word : reading) {
    for (ReadCharacter& character : word.characters) {
      character.left /= column_one;
      character.right /= column_one;
      if (previous == nullptr) {
        const int reach = character.left - line.height();
        character.left = reach <= line.left
                             ? line.left
                             : ink.boundary(reach, character.left, character.left + 1, true);
      } else {
        const int from = (previous->left + previous->right) / 2;
        const int to = (character.left + character.right) / 2;
        const bool spaced = &character == word.characters.data() && word.space_before;
        const int guess = (previous->right + character.left) / 2;
        const int boundary = std::max(ink.boundary(from, guess, to + 1, spaced), previous->left);
        const int far = 2 * line.height();  // Unread ink further off than this is neither's.
        previous->right = std::min(boundary, previous->right + far);
        character.left = std::max(boundary, character.left - far);
      }
      previous = &character;
    }
  }
  previous->right += 2 * line.height();
  for (ReadWord& word : reading) split_at_blanks(word, ink);
  return reading;
}

Quad quad_of(const LineShape& line, int left, int right) {
  const int start = line.baseline.at(left);
  const int end = line.baseline.at(right);
  return {{{left, start - line.ascent},
           {right, end - line.ascent},
           {right, end + line.descent},
           {left, start + line.descent}}};
}

// A drop capital starts the first word, unless that is a word without it: "I wish", "A tale".
void add_drop_capital(Line& line, Word initial, bool whole_word) {
  line.box = united(line.box, initial.box);
  line.quad[0] = initial.quad[0];
  line.quad[3] = initial.quad[3];
  initial.text = initial.characters[0].text = upper_case(initial.text);
  Word& first = line.words.front();
  if (whole_word && first.characters.size() > 2 &&
      (initial.text == "A" || initial.text == "I" || initial.text == "O")) {
    first.space_before = true;
    line.words.insert(line.words.begin(), std::move(initial));
    return;
  }
  first.text.insert(0, initial.text);
  first.box = united(first.box, initial.box);
  first.quad[0] = initial.quad[0];
  first.quad[3] = initial.quad[3];
  first.characters.insert(first.characters.begin(), initial.characters[0]);
}

// One before the line is a word, and one after it ends the last word.
void add_mark(Line& line, const Character& mark, const Quad& quad, bool before) {
  if (before) {
    Word& first = line.words.front();
    first.space_before = true;
    Word word;
    word.confidence = first.confidence;
    word.language = first.language;
    word.space_before = false;
    word.quad = quad;
    line.words.insert(line.words.begin(), std::move(word));
  }
  Word& word = before ? line.words.front() : line.words.back();
  word.text += mark.text;
  word.box = united(word.box, mark.box);
  word.quad[1] = quad[1];
  word.quad[2] = quad[2];
  word.characters.push_back(mark);
  line.box = united(line.box, mark.box);
}

}  // namespace

RejectedLine place_rejected(const LineRecord& record, Point raster_size) {
  const LineShape& found = record.shape();
  const RasterMapping place(record.source->image, raster_size);
  RejectedLine line{place(quad_of(found, found.box.left, found.box.right)), "",
                    stats_of(record.reading).mean()};
  for (const ReadWord& word :
       in_reading_order(record.reading, is_right_to_left({&record.reading, 1})))
    line.text += (word.space_before && !line.text.empty() ? " " : "") + word.text();
  return line;
}

Line place_line(const LineRecord& record, Direction direction, Point raster_size) {
  const LineShape& found = record.shape();
  const RasterMapping place(record.source->image, raster_size);
  const InkProjection ink(record);
  Line line;
  Box extent;
  for (ReadWord& read : in_reading_order(fitted_to_ink(record.reading, ink, found.box),
                                         direction == Direction::right_to_left)) {
    Word& word = line.words.emplace_back();
    word.confidence = read.confidence;
    word.language = read.language_name;
    word.space_before = read.space_before && line.words.size() > 1;
    word.direction = direction == Direction::top_to_bottom ? direction
                     : read.right_to_left                  ? Direction::right_to_left
                                                           : Direction::left_to_right;
    Box on_image;
    word.characters.reserve(read.characters.size());
    for (ReadCharacter& character : read.characters) {
      const Box box = ink.box_between(character.left, character.right);
      on_image = united(on_image, box);
      word.text += character.text;
      word.characters.push_back({std::move(character.text), place(box), character.confidence});
      word.box = united(word.box, word.characters.back().box);
    }
    word.style = read.style.value_or(TypeStyle{});
    measure_strokes(record, on_image, !read.style, word);
    word.quad = place(quad_of(found, on_image.left, on_image.right));
    line.box = united(line.box, word.box);
    extent = united(extent, on_image);
  }
  for (const auto& [text, box] : record.marks) {
    add_mark(line, {text, place(box), line.words[0].confidence},
             place(quad_of(found, box.left, box.right)), box.left < found.box.left);
    extent = united(extent, box);
  }
  line.quad = place(quad_of(found, extent.left, extent.right));
  line.baseline_start = place(Point{extent.left, found.baseline.at(extent.left)});
  line.baseline_end = place(Point{extent.right, found.baseline.at(extent.right)});
  const OrientedImage& image = record.source->image;
  line.x_height = std::max(image.unzoomed(found.x_height), 1);
  line.ascent = std::max(image.unzoomed(found.ascent), 1);
  line.descent = image.unzoomed(found.descent);
  if (record.drop_capital) {
    add_drop_capital(line, place_line(*record.drop_capital, direction, raster_size).words[0],
                     record.reading[0].in_dictionary);
  }
  return line;
}

}  // namespace recto
