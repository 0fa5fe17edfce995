#include "segment/line_crop.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "prepare/resample.hpp"

namespace recto {
namespace {

// The pixels of `box`, with the paper made white. Its left edge is that of a cell.
Plane evenly_lit(const ImageKernels& kernels, const PreparedPage& page, const Box& box) {
  Plane patch(box.width() + cell_size, box.height(), 255);
  const Plane& grey = *page.image.grey;
  const Box inside = intersection(box, grey.box());
  if (inside.empty()) return patch;
  const int cells = divide_up(inside.width(), cell_size);
  std::vector<uint16_t> gains(size_t(cells) + Plane::slack);
  for (int y = inside.top; y < inside.bottom; ++y) {
    if (y == inside.top || y % cell_size == 0) {
      const uint8_t* paper = page.light.paper.row(y / cell_size) + inside.left / cell_size;
      for (int i = 0; i < cells; ++i) gains[i] = uint16_t(65535 / std::max<int>(paper[i], 16));
    }
    uint8_t* out = patch.row(y - box.top) + (inside.left - box.left);
    kernels.brighten_row(grey.row(y) + inside.left, gains.data(), cells, out);
    std::fill(out + inside.width(), out + cells * cell_size, uint8_t{255});
  }
  return patch;
}

// Whitens other ink with its halo, then puts back any of the line's own that went with it.
void erase_others(const SegmentedPage& page, int index, const Box& box, Plane& patch) {
  const int halo = 1 + page.lines[index].ascent / 48;
  Plane original;
  const auto erase = [&](int y, const Run& run) {
    if (original.empty()) original = patch.copy();
    const Box area = intersection(Box{run.left, y, run.right, y + 1}.grown(halo, halo), box);
    for (int row = area.top; row < area.bottom; ++row) {
      std::memset(patch.row(row - box.top) + (area.left - box.left), 255, size_t(area.width()));
    }
  };
  const Runs& ink = page.ink.runs;
  std::vector<std::pair<int, int>> own;
  ink.for_each_in(box, [&](int y, int i) {
    if (page.owners[i] == index) {
      own.emplace_back(y, i);
    } else if (page.owners[i] != no_owner) {
      erase(y, ink[i]);
    }
  });
  page.rules.mask.for_each_in(box, [&](int y, int i) { erase(y, page.rules.mask[i]); });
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

SegmentedPage as_raw_line(const StageContext& context, OrientedImage image) {
  if (is_reversed(*image.grey, summarise(context, *image.grey))) invert(image.grey.edit());
  const Box box = image.grey->box();
  SegmentedPage page{PreparedPage()};
  page.image = std::move(image);
  page.light.paper = Plane(divide_up(box.right, cell_size), divide_up(box.bottom, cell_size), 255);
  const int descent = box.bottom / 4;
  const int ascent = box.bottom - descent;
  const int64_t base_y = int64_t{ascent} * Baseline::one;
  page.lines.push_back(
      {box, box, Baseline(0, 1, {base_y, base_y}), 0, ascent * 2 / 3, ascent, descent});
  return page;
}

LineCrop tight_crop(const LineShape& line) {
  return {line.box.left, line.box.right, line.ascent * Baseline::one, line.descent * Baseline::one};
}

Plane cut_line(const ImageKernels& kernels, const SegmentedPage& page, int index,
               const LineCrop& crop, int height) {
  const LineShape& line = page.lines[index];
  constexpr int64_t finer = subpixel_one / Baseline::one;
  const int64_t step = (crop.above + crop.below) * finer / height;
  const Sampler sampler(step, crop.blur_percent);

  // Columns are taken together for as long as the baseline stays within a third of a strip's row.
  struct Section {
    int left;
    int64_t top;
  };
  std::vector<Section> sections;
  constexpr int least_section = 16;
  const auto top_at = [&](int x) { return (line.baseline.exactly_at(x) - crop.above) * finer; };
  Box box{crop.left & ~(cell_size - 1), INT32_MAX, crop.right, INT32_MIN};
  for (int left = crop.left, right = left; left < crop.right; left = right) {
    do {
      right = std::min(right + least_section, crop.right);
    } while (right < crop.right &&
             std::abs(top_at(right + least_section) - top_at(left)) < step / 2);
    const int64_t top = top_at((left + right) / 2);
    sections.push_back({left, top});
    box.top = std::min(box.top, int(top >> 16) - sampler.reach());
    box.bottom = std::max(box.bottom, int((top + step * height) >> 16) + sampler.reach() + 1);
  }

  Plane patch = evenly_lit(kernels, page, box);
  erase_others(page, index, box, patch);

  Plane straight(crop.right - crop.left, height);
  for (size_t i = 0; i < sections.size(); ++i) {
    const int left = sections[i].left;
    const int right = i + 1 < sections.size() ? sections[i + 1].left : crop.right;
    const int64_t top = sections[i].top - box.top * subpixel_one + step / 2;
    for (int y = 0; y < height; ++y) {
      sampler.sample(kernels, patch, left - box.left, top + step * y, right - left,
                     straight.row(y) + (left - crop.left));
    }
  }
  return with_width(kernels, straight, crop.columns(height), crop.blur_percent);
}

}  // namespace recto
