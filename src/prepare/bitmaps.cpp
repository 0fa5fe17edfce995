#include "prepare/bitmaps.hpp"

#include <algorithm>
#include <bit>

#include "kernels/offload.hpp"

namespace recto {
namespace {

// Runs that were widened may reach past the image, on either side.
Run extent_of(const Runs& runs) {
  Run extent = runs[0];
  for (int i = 1; i < runs.count(); ++i) {
    extent = {std::min(extent.left, runs[i].left), std::max(extent.right, runs[i].right)};
  }
  return extent;
}

Bitmap bitmap_of(const Runs& runs, Run extent) {
  Bitmap bitmap({extent.length(), runs.height()});
  for (int y = 0; y < runs.height(); ++y) {
    for (const Run& run : runs.row(y)) {
      for (int x = run.left - extent.left, end = run.right - extent.left; x < end;) {
        const int count = std::min(64 - x % 64, end - x);
        bitmap.row(y)[x / 64] |= ~uint64_t{0} >> (64 - count) << x % 64;
        x += count;
      }
    }
  }
  return bitmap;
}

}  // namespace

void add_row(Runs& runs, std::span<const uint64_t> bits, int width, int left) {
  uint64_t carry = 0;
  int start = -1;
  for (size_t word = 0; word < bits.size(); ++word) {
    for (uint64_t edges = bits[word] ^ (bits[word] << 1 | carry); edges != 0; edges &= edges - 1) {
      const int x = int(word) * 64 + std::countr_zero(edges);
      if (start >= 0) runs.add({left + start, left + x});
      start = start < 0 ? x : -1;
    }
    carry = bits[word] >> 63;
  }
  if (start >= 0) runs.add({left + start, left + width});
  runs.end_row();
}

Runs runs_of(const Bitmap& bitmap, const Deadline& deadline, int left) {
  Runs runs(deadline);
  const auto stride = size_t(bitmap.stride);
  for (size_t first = 0; first < bitmap.words.size(); first += stride) {
    add_row(runs, {&bitmap.words[first], stride}, bitmap.size.x, left);
  }
  return runs;
}

Runs strokes(const StageContext& context, const Runs& runs, int length, Axis axis) {
  const bool vertical = axis == Axis::vertical;
  Runs kept;
  const auto on_device = [&](const ImagePasses& passes) {
    const Run extent = extent_of(runs);
    Bitmap bitmap = bitmap_of(runs, extent);
    passes.keep_strokes(bitmap, length, vertical);
    kept = runs_of(bitmap, context.deadline, extent.left);
  };
  if (runs.count() > 0 && offloaded(context.offload, DeviceStage::rules, runs.count(), on_device))
    return kept;
  return vertical ? vertical_strokes(runs, length) : runs.of_length(length);
}

}  // namespace recto
