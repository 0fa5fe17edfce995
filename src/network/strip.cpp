#include "network/strip.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/integer.hpp"

namespace recto {
namespace {

constexpr int grain_percent = 6;  // Of the ink's depth: marks as faint as this become white.

// The widest blanks that are kept, in percent of the strip's height.
constexpr int margin_percent = 7;
constexpr int gap_percent = 55;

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

void narrow(Plane& pixels, std::vector<Blank>& blanks, int comb_pitch) {
  const int height = pixels.height();
  int removed = 0;
  for (Blank& blank : blanks) {
    const bool is_closed =
        blank.left == 0 || blank.right == pixels.width() || blank.right - blank.left < comb_pitch;
    const int widest = percent_of(height, is_closed ? margin_percent : gap_percent);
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
