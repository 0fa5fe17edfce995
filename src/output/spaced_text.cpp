// Plain text that keeps the spacing of the page, for a fixed-width font.
#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <utf8proc.h>

#include "base/unicode.hpp"
#include "output/escape.hpp"
#include "output/formats.hpp"
#include "output/lines.hpp"
#include "output/text.hpp"

namespace recto {
namespace {

constexpr int most_columns = 1000;
constexpr int most_blank_rows = 4;

// Words with only ordinary spaces between them. The box is in the frame of the text file, where
// lines run to the right and follow each other downwards.
struct Phrase {
  std::string text;
  int columns = 0;
  Box box;
};

using Phrases = std::vector<Phrase>;

Transform frame_for(const Page& page, Direction direction) {
  constexpr int64_t one = Transform::one;
  if (direction == Direction::right_to_left) return page.upright.then({.xx = -one});
  if (direction == Direction::left_to_right) return page.upright;
  return page.upright.then({.xx = 0, .xy = one, .yx = -one, .yy = 0});
}

int columns_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) columns += utf8proc_charwidth(utf8proc_int32_t(take_code_point(text)));
  return std::max(columns, 1);
}

// The last of the words that run the same way as the first.
const Word& last_of_run(std::span<const Word> words) {
  const auto turns = [&](const Word& word) { return word.direction != words[0].direction; };
  return std::ranges::find_if(words, turns)[-1];
}

void add_phrases(const Line& line, const Transform& frame, Phrases& phrases) {
  const int wide_gap = std::max(line.ascent + line.descent, 1);
  const std::span<const Word> words = line.words;
  for (size_t first = 0, end = 1; first < words.size(); first = end++) {
    Box box = bounds(frame(words[first].quad));
    for (; end < words.size() && words[end].cell == words[first].cell; ++end) {
      // Words that run against the line come far end first, so look at all that follow.
      const auto touches = [&](const Word& word) {
        return -x_overlap(box, bounds(frame(word.quad))) <= wide_gap;
      };
      const bool against = words[end].direction != words[end - 1].direction;
      if (!touches(words[end]) && !(against && touches(last_of_run(words.subspan(end))))) break;
      box = united(box, bounds(frame(words[end].quad)));
    }
    std::string text = on_one_line(words_text(words.subspan(first, end - first)));
    const int columns = columns_of(text);
    phrases.push_back({std::move(text), columns, box});
  }
}

// Maps pixels to columns. Most phrases fit into the columns that they cover.
class Grid {
 public:
  explicit Grid(std::span<const Phrase> phrases) {
    std::vector<int64_t> pitches;
    for (const Phrase& phrase : phrases) {
      extent_ = united(extent_, phrase.box);
      pitches.insert(pitches.end(), size_t(phrase.columns),
                     phrase.box.width() * fine / phrase.columns);
    }
    std::ranges::sort(pitches);
    pitch_ = std::max(pitches.empty() ? 0 : pitches[pitches.size() / 4],
                      extent_.width() * fine / most_columns + 1);
  }

  [[nodiscard]] std::string row(std::span<const Phrase> phrases, bool indented) const {
    std::string text;
    int64_t column = 0;
    for (const Phrase& phrase : phrases) {
      const int64_t wanted = ((phrase.box.left - extent_.left) * fine + pitch_ / 2) / pitch_;
      const bool first = &phrase == phrases.data();
      const int64_t spaces =
          first && !indented ? 0 : std::max<int64_t>(wanted - column, first ? 0 : 2);
      text.append(size_t(spaces), ' ').append(phrase.text);
      column += spaces + phrase.columns;
    }
    return text + '\n';
  }

 private:
  static constexpr int64_t fine = 256;

  Box extent_;
  int64_t pitch_ = 1;  // Pixels a column, times `fine`.
};

std::string spaced_text(const Page& page) {
  std::string text;
  for (const Block& block : page.blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      const Transform frame = frame_for(page, paragraph.direction);
      Phrases phrases;
      std::vector<size_t> ends{0};
      for (const Line& line : paragraph.lines) {
        add_phrases(line, frame, phrases);
        ends.push_back(phrases.size());
      }
      const Grid grid(phrases);
      if (!text.empty()) text += '\n';
      for (size_t i = 1; i < ends.size(); ++i) {
        text += grid.row(std::span(phrases).subspan(ends[i - 1], ends[i] - ends[i - 1]),
                         block.kind == BlockKind::table);
      }
    }
  }
  return text;
}

Direction main_direction(const Page& page) {
  std::array<size_t, 3> words{};
  for_each_line(page, [&](const Line& line, const Paragraph& paragraph) {
    words[size_t(paragraph.direction)] += line.words.size();
  });
  return Direction(std::ranges::max_element(words) - words.begin());
}

std::string layout_text(const Page& page) {
  const Transform frame = frame_for(page, main_direction(page));
  Phrases phrases;
  for_each_line(page, [&](const Line& line, const Paragraph& /*paragraph*/) {
    add_phrases(line, frame, phrases);
  });
  std::ranges::stable_sort(phrases, {}, [](const Phrase& phrase) { return phrase.box.centre().y; });

  const Grid grid(phrases);
  std::string text;
  Box above;
  for (auto first = phrases.begin(), end = first; first != phrases.end(); first = end) {
    // A row takes what stands beside its first phrase, up to anything that stands below a member.
    Box row = first->box;
    int height = std::max(row.height(), 1);
    for (++end; end != phrases.end() && end->box.centre().y <= first->box.bottom; ++end) {
      const auto under = [&](const Phrase& member) { return x_overlap(member.box, end->box) > 0; };
      if (std::any_of(first, end, under)) break;
      row = united(row, end->box);
      height = std::clamp(end->box.height(), 1, height);
    }
    if (!text.empty())
      text.append(size_t(std::clamp((row.top - above.bottom) / height, 0, most_blank_rows)), '\n');
    above = row;
    std::ranges::stable_sort(first, end, {}, [](const Phrase& phrase) { return phrase.box.left; });
    text += grid.row({first, end}, true);
  }
  return text;
}

}  // namespace

// In reading order, with wide gaps filled so that the columns of a block line up.
std::unique_ptr<Writer> make_spaced_text_writer(const WriterOptions& options) {
  return make_plain_writer(spaced_text, options);
}

// Everything where it stands on the upright page, columns side by side.
std::unique_ptr<Writer> make_layout_text_writer(const WriterOptions& options) {
  return make_plain_writer(layout_text, options);
}

}  // namespace recto
