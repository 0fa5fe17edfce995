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

int slant_of(const LineRecord& line, const Box& box) {
  constexpr int italic_slope = 55;  // In 256ths: 12 degrees.
  const SegmentedPage& page = *line.source;
  const Runs& runs = page.ink.runs;
  const int skew = page.skew * 256 / 57'296;
  const int origin = box.left - box.height();
  const size_t columns = size_t(box.width()) + 2 * size_t(box.height()) + 1;
  std::array changes{std::vector<int>(columns), std::vector<int>(columns)};
  runs.for_each_in(box, [&](int y, int i) {
    if (page.owners[i] != line.index) return;
    for (const int italic : {0, 1}) {
      const int shift =
          (((y - box.centre().y) * (skew + italic * italic_slope) + 128) >> 8) - origin;
      ++changes[italic][std::max(runs[i].left, box.left) + shift];
      --changes[italic][std::min(runs[i].right, box.right) + shift];
    }
  });
  return int(100 * sharpness(changes[1]) / std::max<int64_t>(sharpness(changes[0]), 1)) - 100;
}

int stem_width_of(const LineRecord& line, const Box& box) {
  const LineShape& shape = line.shape();
  const SegmentedPage& page = *line.source;
  const Runs& runs = page.ink.runs;
  // Serifs and the tops of bowls are left out, and a few rows are enough.
  const int baseline = shape.baseline.at(box.centre().x);
  constexpr int longest = 63;
  std::array<int, longest + 1> counts{};
  int total = 0;
  for (int y = baseline - shape.x_height * 4 / 5; y < baseline - shape.x_height / 5;
       y += 1 + shape.x_height / 10) {
    runs.for_each_in({box.left, y, box.right, y + 1}, [&](int, int i) {
      if (page.owners[i] != line.index || 2 * runs[i].length() >= shape.ascent) return;
      ++counts[std::min(runs[i].length(), longest)];
      ++total;
    });
  }
  // Hairlines are the lowest quarter, and bars the highest tenth.
  const int first = total / 4;
  const int end = total - total / 10;
  int64_t sum = 0;
  for (int length = 0, seen = 0; seen < end; seen += counts[length++])
    sum +=
        int64_t{length} * std::max(std::min(seen + counts[length], end) - std::max(seen, first), 0);
  // Capitals are lower than ascenders, and have thicker stems.
  const int ascent = std::max(
      shape.inferred_ascent, shape.x_height < shape.ascent ? shape.ascent : shape.ascent * 11 / 10);
  return int(1000 * sum / std::max<int64_t>(int64_t{end - first} * ascent, 1));
}

}  // namespace

void measure_strokes(const LineRecord& line, const Box& box, bool with_slant, Word& word) {
  word.stroke_width = stem_width_of(line, box);
  if (with_slant) word.slant = slant_of(line, box);
}

}  // namespace recto
