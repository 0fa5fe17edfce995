#include "segment/gutters.hpp"

#include <algorithm>
#include <cstdlib>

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

}  // namespace

GutterDetector::GutterDetector(const std::vector<WordFragment>& fragments,
                               const BoxIndex& vertical_rules, int text_size, int space)
    : words_(index_of(fragments, 4 * text_size,
                      [&](const WordFragment& word) { return middle_row(word, text_size); })),
      rules_(vertical_rules),
      space_(std::max(space, 50)) {}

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

Box grow_gutter(const GutterSeed& seed, const BoxIndex& lines, const BoxIndex& horizontal_rules) {
  const int height = seed.line_height;
  const int step = std::max(height / 4, 1);
  Box gap = seed.gap;
  for (const int direction : {1, -1}) {
    int blank = 0;
    Box before_band;  // The gap as it was before the last band of white across both columns.
    Box beyond_band;  // Around the text past that band.
    const auto visit = [&](const Box& slice) {
      const Box across{seed.columns.left, slice.top, seed.columns.right, slice.bottom};
      if (!lines.any_in(across)) return (blank += step) < 12 * height;
      if (std::exchange(blank, 0) * 3 >= height * 2) {
        before_band = gap;
        beyond_band = {};
      }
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
  }
  return {gap.centre().x, gap.top, gap.centre().x + 1, gap.bottom};
}

}  // namespace recto
