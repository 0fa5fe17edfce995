// Matrices of floats, row by row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/memory.hpp"
#include "kernels/aligned.hpp"
#include "train/kernels/table.hpp"

namespace recto::train {

using Floats = AlignedVector<float>;

constexpr int in_whole_panels(int count) { return (count + panel - 1) / panel * panel; }

// A view.
struct Rows {
  float* first = nullptr;
  ptrdiff_t stride = 0;

  float* operator[](ptrdiff_t row) const { return first + row * stride; }
  [[nodiscard]] Rows from(ptrdiff_t row, int column = 0) const {
    return {(*this)[row] + column, stride};
  }
  [[nodiscard]] Rows every(int nth) const { return {first, stride * nth}; }

  void clear(int rows, int columns) const {
    for (int row = 0; row < rows; ++row) std::fill_n((*this)[row], columns, 0.0F);
  }
};

// Room for a matrix whose size changes from batch to batch.
class RowBuffer {
 public:
  // What it held is lost. Rows are an odd number of cache lines apart, so that the items of a
  // column do not crowd into a few sets of the cache.
  Rows reshape(int rows, int columns) {
    const int stride = (in_whole_panels(columns) / panel | 1) * panel;
    const int64_t bytes = int64_t{rows} * stride * int64_t{sizeof(float)};
    if (bytes > capacity_) {
      *this = {};
      block_ = allocate_bytes(bytes);
      capacity_ = bytes;
    }
    stride_ = stride;
    return this->rows();
  }

  [[nodiscard]] Rows rows() const { return {reinterpret_cast<float*>(block_.get()), stride_}; }

 private:
  ByteBlock block_;
  int64_t capacity_ = 0;
  ptrdiff_t stride_ = 0;
};

}  // namespace recto::train
