#include "pdf/own_text.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <utility>

#include <utf8proc.h>

#include "base/integer.hpp"
#include "pdf/font_check.hpp"
#include "pdf/word_check.hpp"

namespace recto::pdf {
namespace {

using Words = std::span<const CheckedWord>;
using Indices = std::vector<size_t>;

// Whether a word stands beside another as its neighbour in the line, or as an index or a footnote
// mark, or fills in a blank. pdftotext often gives those lines of their own.
bool stands_beside(const OwnWord& a, const OwnWord& b) {
  const WordFrame frame(a);
  const Box first = frame.from_page(a.box);
  const Box second = frame.from_page(b.box);
  const auto [lower, higher] = std::minmax({first.height(), second.height()});
  return 5 * y_overlap(first, second) >= 2 * lower && higher < 2 * lower &&
         (2 * x_overlap(first, second) < higher || is_blank(a) || is_blank(b));
}

// Most programs set vertical Chinese and Japanese in a horizontal font, a glyph at a time, and
// pdftotext then lists rows across the columns. No lines of text are as close as those glyphs.
void mark_vertical_text(std::span<CheckedWord> words) {
  const auto is_one_wide_glyph = [](const OwnWord& word) {
    return word.text.size() == 1 && !word.style.vertical &&
           utf8proc_charwidth(utf8proc_int32_t(word.text[0])) == 2;
  };
  const auto is_stacked_with = [&](const OwnWord& word, const OwnWord& other) {
    const int turns = (other.style.quarter_turns - word.style.quarter_turns) & 3;
    const WordFrame frame(word);
    const Box own = frame.from_page(word.box);
    const Box box = frame.from_page(other.box);
    // Brackets and Latin words lie on their side.
    return (turns == 1 || (turns == 0 && is_one_wide_glyph(other))) &&
           3 * x_overlap(own, box) > 2 * own.width() &&
           7 * std::abs(y_overlap(own, box)) < own.height();
  };
  Indices stacked;
  for (size_t i = 0; i < words.size(); ++i) {
    const auto is_partner = [&](size_t j) { return is_stacked_with(words[i].word, words[j].word); };
    if (is_one_wide_glyph(words[i].word) && std::ranges::any_of(words[i].neighbours, is_partner)) {
      stacked.push_back(i);
    }
  }
  for (const size_t i : stacked) {
    OwnWord& word = words[i].word;
    word.style = {word.style.font, (word.style.quarter_turns + 1) % 4, true};
    Box ink;
    for (const Box& stroke : word.glyphs) ink = united(ink, stroke);
    word.glyphs = {ink};
    words[i].line = -1 - int(i);
  }
}

// The words that can be seen, in the direction of their type.
std::vector<Indices> group_into_lines(Words words) {
  Indices parents(words.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](size_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const auto is_seen = [&](size_t i) {
    return words[i].visibility != CheckedWord::Visibility::hidden;
  };
  const auto join = [&](size_t i, size_t j) {
    if (words[i].word.style.quarter_turns == words[j].word.style.quarter_turns)
      parents[root(i)] = root(j);
  };
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && words[i - 1].line == words[i].line) join(i, i - 1);
    for (const size_t j : words[i].neighbours) {
      if (is_seen(i) && is_seen(j) && stands_beside(words[i].word, words[j].word)) join(i, j);
    }
  }
  std::map<size_t, Indices> groups;
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_seen(i)) groups[root(i)].push_back(i);
  }
  std::vector<Indices> lines;
  for (auto& [first, line] : groups) {
    const WordFrame frame(words[first].word);
    sort_by(line, [&](size_t i) { return frame.from_page(words[i].word.box).left; });
    lines.push_back(std::move(line));
  }
  return lines;
}

// Rejected words that follow one another in a line of mostly accepted ones. Among the print that
// is left on the page they would stand alone, and be taken for specks.
struct Gap {
  Indices members;
  Box box;
  int margin = 0;
  std::vector<OwnWord> reading;  // Empty if they could not be read.
};

// Its box takes in a glyph that is not listed at either end.
Gap gap_between(Words words, const Indices& line, size_t start, size_t end, const Box& page) {
  Gap gap;
  gap.members.assign(line.begin() + ptrdiff_t(start), line.begin() + ptrdiff_t(end));
  const WordFrame frame(words[line[start]].word);
  const auto box_of = [&](size_t at) { return frame.from_page(words[line[at]].word.box); };
  Box box;
  for (size_t at = start; at < end; ++at) box = united(box, box_of(at));
  Box wider = box.grown(frame.height(), 0);
  if (start > 0) wider.left = std::clamp(box_of(start - 1).right, wider.left, box.left);
  if (end < line.size()) wider.right = std::clamp(box_of(end).left, box.right, wider.right);
  gap.box = intersection(frame.on_page(wider), page);
  gap.margin = frame.height() / 2;
  return gap;
}

// By the first member of each.
std::map<size_t, Gap> find_gaps(Words words, std::span<const Indices> lines, const Box& page) {
  std::map<size_t, Gap> gaps;
  for (const Indices& line : lines) {
    int64_t balance = 0;
    for (const size_t i : line) {
      balance += int64_t(words[i].word.text.size()) * (words[i].accepted ? 1 : -1);
    }
    for (size_t start = 0, end = 0; balance > 0 && start < line.size(); start = end + 1) {
      for (end = start; end < line.size() && !words[line[end]].accepted;) ++end;
      if (end > start) gaps[line[start]] = gap_between(words, line, start, end, page);
    }
  }
  return gaps;
}

void read_gaps(std::map<size_t, Gap>& gaps, Words words, const RenderedLayers& layers,
               const CropReader& read) {
  constexpr int least_confidence = 50'000;
  std::vector<Plane> crops;
  for (const auto& [first, gap] : gaps) {
    const WordFrame frame(gap.box, words[first].word.style.quarter_turns);
    crops.emplace_back(frame.length() + 2 * gap.margin, frame.height() + 2 * gap.margin, 255);
    // Only what the text adds to the page: no bar, and no half of a letter that the bar has left.
    std::vector<Box> halves;
    for (const size_t i : gap.members) {
      for (const Box& glyph : words[i].word.glyphs) {
        if (is_partly_hidden(glyph, layers)) halves.push_back(glyph.grown(1, 1));
      }
    }
    const auto level_at = [&](int x, int y) {
      const auto has_it = [&](const Box& half) { return half.contains(Point{x, y}); };
      const int contrast = contrast_at(layers, x, y);
      return contrast == 0 || std::ranges::any_of(halves, has_it) ? 255 : 255 - contrast;
    };
    frame.copy(level_at, crops.back(), {gap.margin, gap.margin});
  }
  const std::vector<std::vector<CropWord>> readings = read(std::move(crops));
  auto reading = readings.begin();
  for (auto& [first, gap] : gaps) {
    const WordFrame frame(gap.box, words[first].word.style.quarter_turns);
    for (const CropWord& word : *reading++) {
      const Box ink = intersection(translation(-gap.margin, -gap.margin)(word.box),
                                   {0, 0, frame.length(), frame.height()});
      if (ink.empty() || word.confidence < least_confidence) {
        gap.reading.clear();
        break;
      }
      gap.reading.push_back({word.text,
                             frame.on_page({ink.left, 0, ink.right, frame.height()}),
                             {frame.on_page(ink)},
                             words[first].word.style,
                             word.confidence});
    }
  }
}

bool touches_ink(const RgbImage& mask, int x, int y) {
  const Point around[] = {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
  return std::ranges::any_of(
      around, [&](Point p) { return mask.box().contains(p) && *mask.at(p.x, p.y) != 255; });
}

// Fills each stroke with the ground at its left. The ground beneath it would show whatever the
// text was put there to hide.
void erase(const Box& reach, std::span<const Box> kept, const RenderedLayers& layers) {
  const Box box = intersection(reach, layers.appearance.box());
  for (int y = box.top; y < box.bottom; ++y) {
    const uint8_t* ground = ground_at(layers, box.left, y);
    for (int x = box.left; x < box.right; ++x) {
      const auto keeps = [&](const Box& other) { return other.contains(Point{x, y}); };
      uint8_t* const pixel = layers.appearance.at(x, y);
      // Text that the mask leaves out, such as a watermark, is ground too.
      if (*layers.text_mask.at(x, y) == 255 &&
          (std::memcmp(pixel, ground_at(layers, x, y), 3) == 0 ||
           !touches_ink(layers.text_mask, x, y))) {
        ground = pixel;
      } else if (std::ranges::none_of(kept, keeps)) {
        std::memcpy(pixel, ground, 3);
      }
    }
  }
}

// An earlier word than the last may be a blank that reaches further.
bool is_far_from(const OwnLine& line, const OwnWord& next) {
  return std::all_of(line.rbegin(), line.rend(), [&](const OwnWord& before) {
    const WordFrame frame(before);
    return frame.from_page(next.box).left - frame.length() >= 2 * frame.height();
  });
}

}  // namespace

std::vector<OwnLine> take_own_text(std::span<const ListedWord> listed, const RenderedLayers& layers,
                                   const CropReader& read, const Deadline& deadline) {
  std::vector<CheckedWord> words = check_words(listed, layers, deadline);
  check_fonts(words, layers.text_mask, read);
  mark_vertical_text(words);
  const std::vector<Indices> groups = group_into_lines(words);
  std::map<size_t, Gap> gaps = find_gaps(words, groups, layers.appearance.box());
  read_gaps(gaps, words, layers, read);

  std::vector<std::vector<OwnWord>> taken(words.size());  // What stands in each word's place.
  std::vector<bool> is_left(words.size());
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].accepted) taken[i] = {words[i].word};
    is_left[i] = !words[i].accepted && words[i].visibility != CheckedWord::Visibility::hidden;
  }
  for (auto& [first, gap] : gaps) {
    for (const size_t i : gap.members) is_left[i] = gap.reading.empty();
    taken[first] = std::move(gap.reading);
  }

  std::vector<OwnLine> lines;
  for (const Indices& group : groups) {
    bool continues = false;
    for (const size_t i : group) {
      deadline.check();
      continues = continues && !is_left[i];
      std::vector<Box> kept;
      for (const size_t other : words[i].neighbours) {
        if (is_left[other]) kept.push_back(words[other].word.box);
      }
      for (OwnWord& word : taken[i]) {
        erase(WordFrame(word).reach(), kept, layers);
        if (!std::exchange(continues, true) || is_far_from(lines.back(), word)) {
          lines.emplace_back();
        }
        lines.back().push_back(std::move(word));
      }
    }
  }
  return lines;
}

}  // namespace recto::pdf
