#include "network/convolution.hpp"

#include <algorithm>
#include <cstring>

#include "network/packing.hpp"

namespace recto {
namespace {

// Their windows stay in the first-level cache.
constexpr int block_columns = 48;

template <typename Vector>
void grow(Vector& vector, size_t size) {
  if (vector.size() < size) vector.resize(size);
}

}  // namespace

Convolution::Convolution(const Layer& layer, const NetworkKernels& kernels)
    : kernels_(kernels),
      footprint_(layer.footprint),
      input_depth_(layer.inputs() / footprint_.window.x / footprint_.window.y),
      panels_(pack_panels(layer, Inputs::rectified, kernels.needs_runs)) {}

void Convolution::run(Rows<const uint8_t> in, int columns, uint8_t* out, Scratch& scratch) const {
  const int depth = output_depth();
  grow(scratch.sums, size_t{block_columns} * depth + overrun);
  for (int left = columns; left > 0;) {
    const int count = std::min(left, block_columns);
    kernels_.multiply({.panels = panels_.data(),
                       .panel_count = panels_.size(),
                       .inputs = gather(in, count, scratch),
                       .rows = count,
                       .outputs = {scratch.sums.data(), depth},
                       .panel_stride = panel_width});
    kernels_.rectify(scratch.sums.data(), count * depth, out);
    in.first += ptrdiff_t{count} * footprint_.stride.x * input_depth_;
    out += ptrdiff_t{count} * depth;
    left -= count;
  }
  std::memset(out, rectified_zero, overrun);
}

// Puts each window into one row. Copies of a fixed length are fast, and what they overrun is either
// overwritten by the next or has weights of zero.
Rows<const uint8_t> Convolution::gather(Rows<const uint8_t> in, int columns,
                                        Scratch& scratch) const {
  const auto [window, stride] = footprint_;
  const ptrdiff_t step = ptrdiff_t{stride.x} * input_depth_;
  if (window.y == 1) return {in.first, step};

  const ptrdiff_t run = ptrdiff_t{window.x} * input_depth_;
  const ptrdiff_t pitch = panels_.layout().bytes() + panel_width;
  grow(scratch.windows, size_t(block_columns * pitch));
  uint8_t* const windows = scratch.windows.data();
  for (int y = 0; y < window.y; ++y) {
    for (ptrdiff_t n = 0; n < run; n += panel_width) {
      const uint8_t* const from = in.first + y * in.stride + n;
      uint8_t* const to = windows + y * run + n;
#pragma GCC unroll 4
      for (int x = 0; x < columns; ++x) std::memcpy(to + x * pitch, from + x * step, panel_width);
    }
  }
  return {windows, pitch};
}

}  // namespace recto
