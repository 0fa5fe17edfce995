// The matrix product, in tiles whose sums stay in registers.
#pragma once

#include "train/kernels/simd/arithmetic.hpp"

namespace recto::train {
namespace {

inline constexpr int panel_vectors = panel / lanes;
inline constexpr int tile_rows = 6;
inline constexpr int tile_panels = 4;

// The panels of a tile stay in the first-level cache while the rows of a block, which stay in the
// second, pass over them.
inline constexpr int block_depth = 192;
inline constexpr int block_rows = 240;

constexpr int least(int a, int b) { return a < b ? a : b; }

constexpr int panels_beside(int rows) {
  return rows * panel_vectors >= registers ? 1
                                           : least(registers / (rows * panel_vectors), tile_panels);
}

template <typename Float>
inline Strided<Float> from(const Strided<Float>& items, int i, int j) {
  return {items.first + i * items.down + j * items.across, items.down, items.across};
}

template <typename Float>
inline Float* vector_at(const Strided<Float>& panels, int row, int vector) {
  return from(panels, row, vector / panel_vectors).first + vector % panel_vectors * lanes;
}

// Not inlined, so that its loop has all the registers.
template <int Rows, int Panels>
[[gnu::noinline]] void multiply_tile(const Product& part, int row) {
  constexpr int vectors = Panels * panel_vectors;
  Strided<const float> left = from(part.left, row, 0);
  Strided<const float> right = part.right;
  const Strided<const float> start = from(part.start, row, 0);
  const Strided<float> out = from(part.out, row, 0);

  Vector sums[Rows][vectors];
#pragma GCC unroll 96
  for (int n = 0; n < Rows * vectors; ++n) {
    sums[n / vectors][n % vectors] = load(vector_at(start, n / vectors, n % vectors));
  }
  // The rows are too many for the CPU to foresee that their next panels come next.
#pragma GCC unroll 24
  for (int n = 0; n < Rows * Panels; ++n) {
    __builtin_prefetch(from(out, n / Panels, Panels + n % Panels).first, 1);
  }
#pragma GCC unroll 2
  for (int term = part.depth; term > 0; --term) {
#pragma GCC unroll 6
    for (int r = 0; r < Rows; ++r) {
      const Vector factor = all(left.first[r * left.down]);
#pragma GCC unroll 16
      for (int v = 0; v < vectors; ++v) {
        sums[r][v] = fused(factor, load(vector_at(right, 0, v)), sums[r][v]);
      }
    }
    left.first += left.across;
    right.first += right.down;
  }
#pragma GCC unroll 96
  for (int n = 0; n < Rows * vectors; ++n) {
    store(vector_at(out, n / vectors, n % vectors), sums[n / vectors][n % vectors]);
  }
}

// Finds the tile of `rows` and of the part's panels, going down from the largest.
template <int Rows, int Panels = panels_beside(Rows)>
inline void multiply_any_tile(const Product& part, int row, int rows) {
  if constexpr (Rows > 1) {
    if (rows < Rows) return multiply_any_tile<Rows - 1>(part, row, rows);
  }
  if constexpr (Panels > 1) {
    if (part.panels < Panels) return multiply_any_tile<Rows, Panels - 1>(part, row, rows);
  }
  multiply_tile<Rows, Panels>(part, row);
}

// Without vectors nothing is gained by more than one row.
inline constexpr int most_rows = lanes == 1 ? 1 : tile_rows;

// The size of the next part of `rest`. The last two parts are even, since a small one is slow.
constexpr int next_part(int rest, int most) {
  return rest <= most ? rest : least((rest + 1) / 2, most);
}

inline void multiply_block(const Product& block) {
  const int widest = panels_beside(least(block.rows, most_rows));
  for (int first = 0; first < block.panels; first += widest) {
    Product part = block;
    part.panels = least(widest, block.panels - first);
    part.right = from(block.right, 0, first);
    part.start = from(block.start, 0, first);
    part.out = from(block.out, 0, first);
    for (int row = 0, rows = 0; row < block.rows; row += rows) {
      rows = next_part(block.rows - row, most_rows);
      multiply_any_tile<most_rows>(part, row, rows);
    }
  }
}

inline void multiply(const Product& whole) {
  Product block = whole;
  for (int row = 0; row < whole.rows; row += block.rows) {
    block.rows = next_part(whole.rows - row, block_rows);
    block.out = from(whole.out, row, 0);
    block.start = from(whole.start, row, 0);
    for (int term = 0; term < whole.depth; term += block.depth) {
      block.depth = next_part(whole.depth - term, block_depth);
      block.left = from(whole.left, row, term);
      block.right = from(whole.right, term, 0);
      multiply_block(block);
      block.start = {block.out.first, block.out.down, block.out.across};
    }
  }
}

}  // namespace
}  // namespace recto::train
