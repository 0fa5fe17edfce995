#include "segment/gutters.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"

namespace recto {
namespace {

// Follows `slice` down the page by `step` rows at a time, or up if that is negative, and calls
// visit(slice) until it returns false. Each obstacle leaves only the wider part beside it. Returns
// whether the way was blocked, with less than `narrowest` left.
template <typename Visit>
bool follow(Box slice, int step, int narrowest, std::initializer_list<const BoxIndex*> obstacles,
            const Visit& visit) {
  do {
    slice.top = step > 0 ? slice.bottom : slice.top + step;
    slice.bottom = slice.top + std::abs(step);
    for (const BoxIndex* index : obstacles) {
      const Box whole = slice;
      index->for_each_in(whole, [&](int i) {
        const Box& box = (*index)[i];
        if (box.left - whole.left > whole.right - box.right) {
          slice.right = std::min(slice.right, box.left);
        } else {
          slice.left = std::max(slice.left, box.right);
        }
      });
    }
    if (slice.width() < narrowest) return true;
  } while (visit(slice));
  return false;
}

Box middle_row(const WordFragment& word, int text_size) {
  const Box& box = word.box;
  const bool small = word.size() * 2 < text_size || box.width() * 3 < word.size();
  return small ? Box{} : Box{box.left, word.rows.middle(), box.right, word.rows.middle() + 1};
}

// The middle of the whole gutter that `gap` is in. `columns` is around the lines on both sides of
// it.
Box grow_gutter(Box gap, const Box& columns, int height, const BoxIndex& lines,
                const BoxIndex& horizontal_rules) {
  const int step = std::max(height / 4, 1);
  for (const int direction : {1, -1}) {
    int blank = 0;
    Box before_band;     // The gap as it was before the last band of white across both columns.
    Box beyond_band;     // Around the text past that band.
    Box before_distant;  // The gap as it was before a band past which all text keeps away from it.
    const auto visit = [&](const Box& slice) {
      const Box across{columns.left, slice.top, columns.right, slice.bottom};
      if (!lines.any_in(across)) return (blank += step) < 12 * height;
      if (std::exchange(blank, 0) * 3 >= height * 2) {
        before_band = gap;
        beyond_band = {};
        if (before_distant.empty()) before_distant = gap;
      }
      if (lines.any_in(slice.grown(3 * height / 2, 0))) before_distant = {};
      lines.for_each_in(across, [&](int i) { beyond_band = united(beyond_band, lines[i]); });
      gap = {slice.left, std::min(gap.top, slice.top), slice.right,
             std::max(gap.bottom, slice.bottom)};
      return true;
    };
    const bool blocked = follow(gap, direction * step, std::clamp(gap.width() / 4, 1, step),
                                {&lines, &horizontal_rules}, visit);
    // One line past such a band is a running head, a page number, or the heading of what follows.
    const bool under_text =
        direction < 0 && blocked && beyond_band.top > lines.extent().top + height;
    if (!before_band.empty() && beyond_band.height() < height * 3 / 2 && !under_text)
      gap = before_band;
    // Such blocks over the columns, as of a paper's authors, are no part of them.
    if (direction < 0 && !before_distant.empty() && before_distant.top - gap.top > 4 * height)
      gap = before_distant;
  }
  return {gap.centre().x, gap.top, gap.centre().x + 1, gap.bottom};
}

}  // namespace

GutterDetector::GutterDetector(const std::vector<WordFragment>& fragments,
                               const std::vector<WordGap>& gaps, const BoxIndex& vertical_rules,
                               int text_size, const Deadline& deadline)
    : words_(index_of(fragments, 4 * text_size,
                      [&](const WordFragment& word) { return middle_row(word, text_size); })),
      rules_(vertical_rules) {
  std::vector<int> widths;
  for (const WordGap& gap : gaps) widths.push_back(gap.box.width() * 100 / gap.size);
  // On a page of few words, the usual gap may be no space at all.
  space_ = std::clamp(percentile(widths, 40), 50, 160);
  size_t tested = 0;
  gaps_ = index_of(gaps, 4 * text_size, [&](const WordGap& gap) {
    deadline.check_now_and_then(tested++);
    return runs_through(gap.box, gap.size) ? gap.box : Box{};
  });
}

bool GutterDetector::runs_through(const Box& gap, int size) const {
  if (rules_.any_in(gap)) return true;
  const int width = gap.width() * 100 / size;
  if (width < 70) return false;

  // Counts of the slices that have a word on each side, and one in line with the gap's edge.
  struct EdgeCounts {
    int words = 0;
    int aligned = 0;
  } left, right;
  const auto count = [&](EdgeCounts& side, int edge, int of_gap, int of_slice) {
    ++side.words;
    if (std::min(std::abs(edge - of_gap), std::abs(edge - of_slice)) * 2 <= size) ++side.aligned;
  };
  const int narrowest = std::max(size * 2 / 3, std::min(gap.width() / 3, 2 * size));
  for (const int step : {2 * size, -2 * size}) {
    int slices = 0;
    int blank = 0;
    follow(gap, step, narrowest, {&words_}, [&](const Box& slice) {
      const Box zone = slice.grown(6 * size, 0);
      Box clear = zone;  // Between the nearest words.
      words_.for_each_in(zone, [&](int i) {
        if (words_[i].right <= slice.left) clear.left = std::max(clear.left, words_[i].right);
        if (words_[i].left >= slice.right) clear.right = std::min(clear.right, words_[i].left);
      });
      if (clear.left > zone.left) count(left, clear.left, gap.left, slice.left);
      if (clear.right < zone.right) count(right, clear.right, gap.right, slice.right);
      blank = clear == zone ? blank + 1 : 0;
      return ++slices < 24 && blank < 4;
    });
  }
  const int rows =
      std::min({std::max(left.aligned, right.aligned), left.words + 1, right.words + 1});
  // Spaces line up by chance, in typescripts above all, so a narrow gap needs more rows.
  const int spaces = width * 10 / space_;  // In tenths.
  return rows >= (spaces >= 45 ? 2 : spaces >= 30 ? 3 : spaces >= 18 ? 5 : 9);
}

std::optional<int> GutterDetector::crossing(std::span<const Box> glyphs, int size) const {
  const Box line = box_around(glyphs, std::identity());
  const int y = line.centre().y;
  std::optional<int> found;
  gaps_.for_each_in(Box{line.left, y, line.right, y}.grown(-4 * size, 3 * size), [&](int near) {
    const int x = gaps_[near].centre().x;
    // A heading over two columns has no such gap close above it.
    if (!gaps_.any_in({x, y - 3 * size, x + 1, y}) || !gaps_.any_in({x, y, x + 1, y + 3 * size}))
      return;
    Box gap{line.left, y - size / 2, line.right, y + size / 2};
    for (const Box& glyph : glyphs) {
      if (glyph.height() * 2 <= size || glyph.width() * 3 <= size) continue;
      if (glyph.left <= x) gap.left = std::max(gap.left, glyph.right);
      if (glyph.right >= x) gap.right = std::min(gap.right, glyph.left);
    }
    if (runs_through(gap, size)) found = std::min(found.value_or(x), x);
  });
  return found;
}

std::vector<Box> gutters_right_of(std::span<const int> stack, int line_height,
                                  const BoxIndex& lines, const BoxIndex& horizontal_rules,
                                  const std::function<bool(int)>& is_column) {
  std::vector<Box> gutters;
  Box shared;  // The gap that the last `count` lines have in common.
  Box columns;
  int count = 0;
  const auto end_gap = [&] {
    if (std::exchange(count, 0) >= 2)
      gutters.push_back(grow_gutter(shared, columns, line_height, lines, horizontal_rules));
  };
  for (const int line : stack) {
    const Box& box = lines[line];
    if (box.right >= shared.right) end_gap();
    const int other =
        lines.nearest_in({box.right, box.top, box.right + box.width(), box.bottom},
                         [&](int i) { return lines[i].left < box.right ? unfit : lines[i].left; });
    if (other < 0 || !is_column(other) || lines[other].left == box.right) continue;
    const Box gap{box.right, box.top, lines[other].left, box.bottom};
    if (x_overlap(gap, shared) <= 0) end_gap();
    if (count++ == 0) shared = columns = gap;
    shared = {std::max(gap.left, shared.left), shared.top, std::min(gap.right, shared.right),
              gap.bottom};
    columns = united(columns, united(box, lines[other]));
  }
  end_gap();
  return gutters;
}

}  // namespace recto
