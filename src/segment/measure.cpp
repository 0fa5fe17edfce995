// The heights of a line's letters, from how its ink is spread about the baseline.
#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "segment/deskew.hpp"
#include "segment/lines.hpp"

namespace recto {
namespace {

// How many rows from `first` together hold no more than `trace` pixels of ink.
template <typename Rows>
int blank_rows(Rows first, Rows last, int64_t trace) {
  int rows = 0;
  for (int64_t seen = 0; first != last && (seen += *first) <= trace; ++first) ++rows;
  return rows;
}

// The height at which the ink thins most sharply, if it thins enough to be the top of small
// letters.
int x_height_of(const std::vector<int64_t>& profile, int baseline, int ascent) {
  const auto density = [&](int low, int high) {
    const auto begin = profile.begin() + baseline;
    return std::accumulate(begin - high, begin - low, int64_t{0}) * 16 / std::max(high - low, 1);
  };
  int best = ascent;
  int64_t sharpest = 0;
  const int window = std::max(ascent / 8, 1);
  for (int height = (ascent + 1) / 2; height <= ascent * 6 / 7; ++height) {
    const int64_t drop = density(std::max(height - window, 0), height) -
                         density(height, std::min(height + window, ascent));
    if (drop > sharpest && density(height, ascent) * 5 < density(0, height) * 3) {
      sharpest = drop;
      best = height;
    }
  }
  return best;
}

}  // namespace

void measure_line(SegmentedPage& page, int index) {
  LineShape& line = page.lines[index];
  const Runs& runs = page.ink.runs;
  const int size = line.x_height;
  const int baseline = size * 5 / 2;  // Its place in the profile.
  std::vector<int64_t> profile(size_t(baseline + size * 3 / 2 + 1));

  constexpr int stride = 16;
  std::vector<int> baseline_ys;
  for (int x = line.box.left; x < line.box.right; x += stride) {
    baseline_ys.push_back(line.baseline.at(x + stride / 2));
  }
  Box box;
  runs.for_each_in(line.box, [&](int y, int i) {
    if (page.owners[i] != index) return;
    const int left = std::max(runs[i].left, line.box.left);
    const int row = baseline + y - baseline_ys[(left - line.box.left) / stride];
    if (row < 0 || row >= int(profile.size())) return;
    profile[row] += runs[i].length();
    box = united(box, {runs[i].left, y, runs[i].right, y + 1});
  });
  line.box = box;
  if (box.empty()) return;

  const int64_t trace = std::accumulate(profile.begin(), profile.end(), int64_t{0}) / 300;
  line.ascent = std::max(baseline - blank_rows(profile.begin(), profile.end(), trace), 1);
  // Accents may stand clear of the letters, but not as far as a stray from the line above.
  int joined = std::min(size * 2 / 3, line.ascent);
  while (joined < line.ascent && profile[baseline - joined - 1] > 0) ++joined;
  if (line.ascent * 2 > joined * 3) line.ascent = joined * 5 / 4;
  line.descent = std::max(
      int(profile.size()) - baseline - blank_rows(profile.rbegin(), profile.rend(), trace), 0);
  line.x_height = x_height_of(profile, baseline, line.ascent);

  const Transform deskew = deskewing(page);
  const Point start = deskew(Point{box.left, line.baseline.at(box.left)});
  const Point end = deskew(Point{box.right, line.baseline.at(box.right)});
  const int base_y = (start.y + end.y) / 2;
  line.deskewed = {start.x, base_y - line.ascent, std::max(end.x, start.x + 1),
                   base_y + std::max(line.descent, line.ascent / 4)};
}

void infer_ascents(std::vector<LineShape>& lines) {
  const BoxIndex index = index_of(lines, 64, &LineShape::deskewed);
  for (LineShape& line : lines) {
    line.inferred_ascent = line.ascent;
    if (line.x_height < line.ascent) continue;
    std::vector<int> taller;
    int alike = 0;
    index.for_each_in(line.deskewed.grown(2 * line.ascent, 5 * line.ascent), [&](int i) {
      const LineShape& other = lines[i];
      if (other.letters < 6 || &other == &line) return;
      if (std::abs(other.ascent - line.ascent) * 6 <= line.ascent) {
        ++alike;
      } else if (std::abs(other.x_height - line.ascent) * 7 <= line.ascent) {
        taller.push_back(other.ascent);
      }
    });
    if (int(taller.size()) > alike) line.inferred_ascent = median(taller);
  }
}

}  // namespace recto
