#include "engine/strokes.hpp"

#include <array>

#include "base/integer.hpp"

namespace recto {
namespace {

// The sum of the squares of the ink in each column. It is greatest when the stems are upright.
int64_t sharpness(std::span<const int> changes) {
  int64_t sum = 0;
  int64_t ink = 0;
  for (const int change : changes) {
    ink += change;
    sum += ink * ink;
  }
  return sum;
}

}  // namespace

void measure_strokes(const LineRecord& line, const Box& box, Word& word) {
  constexpr int italic_slope = 55;  // In 256ths: 12 degrees.
  const LineShape& shape = line.shape();
  const SegmentedPage& page = *line.source;
  const Runs& runs = page.ink.runs;
  const int baseline = shape.baseline.at(box.centre().x);
  const int skew = page.skew * 256 / 57'296;
  const int origin = box.left - box.height();
  const size_t columns = size_t(box.width()) + 2 * size_t(box.height()) + 1;
  std::array changes{std::vector<int>(columns), std::vector<int>(columns)};
  std::vector<int> stems;
  runs.for_each_in(box, [&](int y, int i) {
    if (page.owners[i] != line.index) return;
    const Run run{std::max(runs[i].left, box.left), std::min(runs[i].right, box.right)};
    for (const int italic : {0, 1}) {
      const int shift = ((y - box.centre().y) * (skew + italic * italic_slope) + 128) >> 8;
      ++changes[italic][size_t(run.left + shift - origin)];
      --changes[italic][size_t(run.right + shift - origin)];
    }
    // Serifs and the tops of bowls are left out.
    const int height = baseline - y;
    if (5 * height > shape.x_height && 5 * height <= 4 * shape.x_height &&
        2 * run.length() < shape.ascent)
      stems.push_back(run.length());
  });
  if (stems.empty()) return;
  // Hairlines are the lowest quarter, and bars the highest tenth.
  std::ranges::sort(stems);
  const auto first = stems.begin() + std::ssize(stems) / 4;
  const auto end = stems.end() - std::ssize(stems) / 10;
  // Capitals are lower than ascenders, and have thicker stems.
  const int ascent = std::max(
      shape.inferred_ascent, shape.x_height < shape.ascent ? shape.ascent : shape.ascent * 11 / 10);
  word.stroke_width =
      int(1000 * std::accumulate(first, end, int64_t{0}) / ((end - first) * ascent));
  word.slant = int(100 * sharpness(changes[1]) / std::max<int64_t>(sharpness(changes[0]), 1)) - 100;
}

}  // namespace recto
