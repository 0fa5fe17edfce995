#include "network/strip.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "base/integer.hpp"

namespace recto {
namespace {

constexpr int grain_percent = 6;  // Of the ink's depth: marks as faint as this become white.

// The widest blanks that are kept, in percent of the strip's height.
constexpr int margin_percent = 7;
constexpr int gap_percent = 55;
constexpr int spaced_percent = 30;  // Letters with wider gaps are moved together.

// Levels that put the background just past white, which also lets the network skip it.
Strip with_contrast(Plane pixels, int weight_percent) {
  Histogram levels;
  for (int y = pixels.height() / 4; y < pixels.height() * 3 / 4; y += pixels.height() / 8 + 1) {
    for (int x = 0; x < pixels.width(); x += 2) levels.add(pixels.row(y)[x]);
  }
  const int background = levels.percentile(75);
  const int64_t inked = levels.count(0, (background + levels.percentile(1)) / 2);
  const int black = levels.percentile(int(std::max<int64_t>(inked * 25 / levels.total(), 1)));
  const int depth = std::max(background - black, 8);
  const int bolder = std::max(weight_percent, 0);
  const int lighter = std::max(-weight_percent, 0);
  return {std::move(pixels), background - percent_of(depth, 100 - bolder),
          background - percent_of(depth, grain_percent + lighter)};
}

std::vector<Blank> find_blanks(const ImageKernels& kernels, const Strip& strip) {
  const auto [width, height] = strip.pixels.size();
  Plane darkest(width, 1);
  kernels.darkest_of_rows(strip.pixels.row(0), strip.pixels.stride(), height, width,
                          darkest.row(0));
  const int faintest_ink = strip.white - (strip.white - strip.black) / 4;
  std::vector<Blank> blanks;
  for (int x = 0; x < width; ++x) {
    if (darkest.row(0)[x] < faintest_ink) continue;
    if (blanks.empty() || blanks.back().right != x) blanks.push_back({x, x});
    ++blanks.back().right;
  }
  return blanks;
}

// If the letters are spaced out so far that narrowing would hide the gaps between words, the width
// under which a gap is inside a word. Otherwise 0.
int widest_letter_gap(std::span<const Blank> blanks, int height) {
  constexpr size_t least_gaps = 5;
  if (blanks.size() < least_gaps + 2) return 0;
  std::vector<int> gaps;
  for (size_t i = 1; i < blanks.size(); ++i) {
    if (blanks[i].left - blanks[i - 1].right > height * 3 / 4) return 0;
    if (i + 1 < blanks.size()) gaps.push_back(blanks[i].right - blanks[i].left);
  }
  const int usual = median(gaps);
  const bool has_words = std::ranges::max(gaps) > usual * 7 / 4;
  return usual > percent_of(height, spaced_percent) && has_words ? usual * 3 / 2 : 0;
}

void narrow(Plane& pixels, std::vector<Blank>& blanks, int comb_pitch) {
  const int height = pixels.height();
  const int letter_gap = widest_letter_gap(blanks, height);
  int removed = 0;
  for (Blank& blank : blanks) {
    const bool is_closed =
        blank.left == 0 || blank.right == pixels.width() || blank.right - blank.left < comb_pitch;
    const int widest =
        percent_of(height, is_closed                               ? margin_percent
                           : blank.right - blank.left < letter_gap ? spaced_percent * 2 / 3
                                                                   : gap_percent);
    blank.removed = std::max(blank.right - blank.left - std::max(widest, 1), 0);
    blank.left -= removed;
    removed += blank.removed;
    blank.right -= removed;
  }
  if (removed == 0) return;
  Plane narrowed(pixels.width() - removed, height);
  int from = 0;
  int to = 0;
  const auto copy_up_to = [&](int end) {
    for (int y = 0; y < height; ++y)
      std::memcpy(narrowed.row(y) + to, pixels.row(y) + from, size_t(end - to));
    from += end - to;
    to = end;
  };
  for (const Blank& blank : blanks) {
    if (blank.removed == 0) continue;
    copy_up_to((blank.left + blank.right) / 2);
    from += blank.removed;
  }
  copy_up_to(narrowed.width());
  pixels = std::move(narrowed);
}

}  // namespace

NormalisedLine normalise_line(const ImageKernels& kernels, Plane pixels, int weight_percent,
                              int comb_pitch) {
  const Point full_size = pixels.size();
  Strip strip = with_contrast(std::move(pixels), weight_percent);
  std::vector<Blank> blanks = find_blanks(kernels, strip);
  narrow(strip.pixels, blanks, comb_pitch);
  return {std::move(strip), std::move(blanks), full_size};
}

}  // namespace recto
