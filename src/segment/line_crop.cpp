#include "segment/line_crop.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "prepare/resample.hpp"

namespace recto {
namespace {

// The pixels of `box`, with the paper made white. Its left edge is that of a cell.
Plane evenly_lit(const ImageKernels& kernels, const PreparedPage& sheet, const Box& box) {
  Plane patch(box.width() + cell_size, box.height(), 255);
  const Plane& grey = *sheet.view.grey;
  const Box inside = intersection(box, grey.box());
  if (inside.empty()) return patch;
  const int cells = divide_up(inside.width(), cell_size);
  std::vector<uint16_t> gains(size_t(cells) + Plane::slack);
  for (int y = inside.top; y < inside.bottom; ++y) {
    if (y == inside.top || y % cell_size == 0) {
      const uint8_t* paper = sheet.light.paper.row(y / cell_size) + inside.left / cell_size;
      for (int i = 0; i < cells; ++i) gains[i] = uint16_t(65535 / std::max<int>(paper[i], 16));
    }
    uint8_t* out = patch.row(y - box.top) + (inside.left - box.left);
    kernels.brighten_row(grey.row(y) + inside.left, gains.data(), cells, out);
    std::fill(out + inside.width(), out + cells * cell_size, uint8_t{255});
  }
  return patch;
}

// Whitens other ink with its halo, then puts back any of the line's own that went with it.
void erase_others(const PreparedPage& sheet, const Lines& lines, int index, const Box& box,
                  Plane& patch) {
  const int halo = 1 + lines.all[index].ascent / 48;
  Plane original;
  const auto erase = [&](int y, const Run& run) {
    if (original.empty()) original = patch.copy();
    const Box area = intersection(Box{run.left, y, run.right, y + 1}.grown(halo, halo), box);
    for (int row = area.top; row < area.bottom; ++row) {
      std::memset(patch.row(row - box.top) + (area.left - box.left), 255, size_t(area.width()));
    }
  };
  const Runs& ink = sheet.ink.runs;
  std::vector<std::pair<int, int>> own;
  ink.for_each_in(box, [&](int y, int i) {
    if (lines.owners[i] == index) {
      own.emplace_back(y, i);
    } else if (lines.owners[i] != no_owner) {
      erase(y, ink[i]);
    }
  });
  for (const Runs* other : {&sheet.rules.mask, &sheet.texture}) {
    other->for_each_in(box, [&](int y, int i) { erase(y, (*other)[i]); });
  }
  if (original.empty()) return;
  for (const auto& [y, i] : own) {
    const int left = std::max(ink[i].left, box.left) - box.left;
    const int right = std::min(ink[i].right, box.right) - box.left;
    std::copy(original.row(y - box.top) + left, original.row(y - box.top) + right,
              patch.row(y - box.top) + left);
  }
}

}  // namespace

int LineCrop::columns(int height) const {
  const int64_t scaled = int64_t{right - left} * Baseline::one * height * stretch_percent;
  return int(
      std::clamp<int64_t>(divide_rounding(scaled, int64_t{above + below} * 100), 1, INT32_MAX));
}

Plane cut_line(const ImageKernels& kernels, const PreparedPage& sheet, const Lines& lines,
               int index, const LineCrop& cut, int height) {
  const TextLine& line = lines.all[index];
  constexpr int64_t finer = subpixel_one / Baseline::one;
  const int64_t step = (cut.above + cut.below) * finer / height;
  const Sampler sampler(step, cut.blur_percent);

  // Columns are taken together for as long as the baseline stays within a third of a strip's row.
  struct Stretch {
    int left;
    int64_t top;
  };
  std::vector<Stretch> stretches;
  constexpr int least_stretch = 16;
  const auto top_at = [&](int x) { return (line.baseline.exactly_at(x) - cut.above) * finer; };
  Box box{cut.left & ~(cell_size - 1), INT32_MAX, cut.right, INT32_MIN};
  for (int left = cut.left, right = left; left < cut.right; left = right) {
    do {
      right = std::min(right + least_stretch, cut.right);
    } while (right < cut.right &&
             std::abs(top_at(right + least_stretch) - top_at(left)) < step / 2);
    const int64_t top = top_at((left + right) / 2);
    stretches.push_back({left, top});
    box.top = std::min(box.top, int(top >> 16) - sampler.reach());
    box.bottom = std::max(box.bottom, int((top + step * height) >> 16) + sampler.reach() + 1);
  }

  Plane patch = evenly_lit(kernels, sheet, box);
  erase_others(sheet, lines, index, box, patch);

  Plane level(cut.right - cut.left, height);
  for (size_t i = 0; i < stretches.size(); ++i) {
    const int left = stretches[i].left;
    const int right = i + 1 < stretches.size() ? stretches[i + 1].left : cut.right;
    const int64_t top = stretches[i].top - box.top * subpixel_one + step / 2;
    for (int y = 0; y < height; ++y) {
      sampler.sample(kernels, patch, left - box.left, top + step * y, right - left,
                     level.row(y) + (left - cut.left));
    }
  }
  return with_width(kernels, level, cut.columns(height), cut.blur_percent);
}

}  // namespace recto
