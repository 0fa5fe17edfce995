// The matrix product, for any width of vector. A tile is a few rows by one or more panels, summed
// in registers; each 32-bit lane is one output and takes a quad of inputs at a time.
#pragma once

#include "kernels/network_kernels.hpp"

namespace recto {
namespace {

inline constexpr int vectors_per_panel = panel_width / int_lanes;

// Where a tile starts. Its vectors of outputs are numbered across its panels.
struct Corner {
  const Panel* panels;
  Rows<const uint8_t> inputs;
  Rows<int16_t> outputs;
  ptrdiff_t panel_stride;

  [[nodiscard]] const Panel& panel(int vector) const { return panels[vector / vectors_per_panel]; }
  static constexpr ptrdiff_t lane(int vector) { return vector % vectors_per_panel * int_lanes; }
};

template <int rows, int vectors>
RECTO_INLINE void scale_and_store(const Corner& at, const Ints (&totals)[rows][vectors]) {
  // Otherwise the compiler works out, and spills, every address before the sums.
  ptrdiff_t stride = at.outputs.stride;
  __asm__ volatile("" : "+r"(stride));
  RECTO_UNROLL
  for (int v = 0; v < vectors; v += 2) {
    const int next = vectors == 1 ? v : v + 1;
    const Ints scales[] = {load(at.panel(v).scale + at.lane(v)),
                           load(at.panel(next).scale + at.lane(next))};
    const int shifts[] = {at.panel(v).shift, at.panel(next).shift};
    int16_t* const top = at.outputs.first + v / vectors_per_panel * at.panel_stride + at.lane(v);
    RECTO_UNROLL
    for (int r = 0; r < rows; ++r) {
      const Words both = narrow_in_order(shift_right(totals[r][v] * scales[0], shifts[0]),
                                         shift_right(totals[r][next] * scales[1], shifts[1]));
#if RECTO_VECTOR_BITS == 512  // Each half belongs to another panel.
      store_halves(top + r * stride, top + r * stride + (next - v) * at.panel_stride, both);
#else
      store(top + r * stride, both);
#endif
    }
  }
}

// For a dot product that takes the same quad of inputs in every lane.
struct BroadcastQuad {
  static constexpr int quads_per_load = 1;
  RECTO_INLINE static Bytes inputs(const uint8_t* from) { return splat_quad(from); }
};

// For levels that sum four byte products into 32 bits in one instruction.
template <typename Dot>
struct DotTile {
  template <int rows, int vectors>
  RECTO_INLINE static void multiply(const Corner& at) {
    Ints totals[rows][vectors];
    RECTO_UNROLL
    for (int v = 0; v < vectors; ++v) {
      RECTO_UNROLL
      for (int r = 0; r < rows; ++r) totals[r][v] = load(at.panel(v).bias + at.lane(v));
    }
    const ptrdiff_t depth = ptrdiff_t{at.panel(0).quads} * quad;
    for (ptrdiff_t k = 0; k < depth; k += Dot::quads_per_load * quad) {
      Bytes x[rows];
      RECTO_UNROLL
      for (int q = 0; q < Dot::quads_per_load; ++q) {
        Bytes w[vectors];
        RECTO_UNROLL
        for (int v = 0; v < vectors; ++v) {
          w[v] = load(at.panel(v).weights + k * panel_width + q * quad_bytes + at.lane(v) * quad);
        }
        RECTO_UNROLL
        for (int r = 0; r < rows; ++r) {
          if (q == 0) x[r] = Dot::inputs(at.inputs.first + r * at.inputs.stride + k);
          RECTO_UNROLL
          for (int v = 0; v < vectors; ++v) totals[r][v] = Dot::add(totals[r][v], x[r], q, w[v]);
        }
      }
    }
    scale_and_store(at, totals);
  }
};

// For the other levels. Widening costs as much as a product, so it is done once for each of a
// panel's runs. Since runs differ between panels, the tile is one panel wide.
struct RunTile {
  template <bool starts, int rows, int vectors>
  RECTO_INLINE static void step(PairSums (&sums)[rows][vectors], const uint8_t* inputs,
                                ptrdiff_t stride, const int8_t* weights, const int16_t* centres) {
    Bytes w[vectors];
    RECTO_UNROLL
    for (int v = 0; v < vectors; ++v) w[v] = load(weights + v * vector_bytes);
    RECTO_UNROLL
    for (int r = 0; r < rows; ++r) {
      const Bytes x = splat_quad(inputs + r * stride);
      RECTO_UNROLL
      for (int v = 0; v < vectors; ++v) {
        sums[r][v] = starts ? start_pairs(load(centres + v * word_lanes), x, w[v])
                            : add_pairs(sums[r][v], x, w[v]);
      }
    }
  }

  template <int rows, int vectors>
  RECTO_INLINE static void multiply(const Corner& at) {
    static_assert(vectors == vectors_per_panel);
    const Panel& panel = at.panel(0);
    Ints totals[rows][vectors];
    RECTO_UNROLL
    for (int v = 0; v < vectors; ++v) {
      RECTO_UNROLL
      for (int r = 0; r < rows; ++r) totals[r][v] = load(panel.centred_bias + at.lane(v));
    }
    const uint8_t* inputs = at.inputs.first;
    const int8_t* weights = panel.weights;
    const int16_t* centres = panel.centres;
    for (const uint8_t* run = panel.runs; *run != 0; ++run, centres += panel_pairs) {
      const uint8_t* const end = inputs + ptrdiff_t{*run} * quad;
      PairSums sums[rows][vectors];
      step<true>(sums, inputs, at.inputs.stride, weights, centres);
      for (inputs += quad, weights += quad_bytes; inputs != end;
           inputs += quad, weights += quad_bytes) {
        step<false>(sums, inputs, at.inputs.stride, weights, centres);
      }
      RECTO_UNROLL
      for (int r = 0; r < rows; ++r) {
        RECTO_UNROLL
        for (int v = 0; v < vectors; ++v) totals[r][v] = add_widened(totals[r][v], sums[r][v]);
      }
    }
    scale_and_store(at, totals);
  }
};

// `count` tiles, one under the other, from that panel and row. Each height is a function of its
// own, so that registers are allotted to it alone.
template <typename Tile, int rows, int panels>
[[gnu::noinline]] void multiply_stack(const Product& product, int panel, int row, int count) {
  Corner at{product.panels + panel, product.inputs, product.outputs, product.panel_stride};
  at.outputs.first += panel * product.panel_stride;
  for (const int end = row + count * rows; row < end; row += rows) {
    Corner tile = at;
    tile.inputs.first += row * at.inputs.stride;
    tile.outputs.first += row * at.outputs.stride;
    Tile::template multiply<rows, panels * vectors_per_panel>(tile);
  }
}

// Covers the product from `panel` on with tiles of up to `rows` x `panels`. All rows go through one
// stretch of weights before the next. A low tile is slow, so heights differ by one at most.
template <typename Tile, int rows, int panels>
void multiply_from(const Product& product, int panel) {
  const int tiles = (product.rows + rows - 1) / rows;
  const int lower = tiles * rows - product.rows;
  if constexpr (rows > 1) {
    if (lower >= tiles) return multiply_from<Tile, rows - 1, panels>(product, panel);
  }
  for (; panel + panels <= product.panel_count; panel += panels) {
    multiply_stack<Tile, rows, panels>(product, panel, 0, tiles - lower);
    if constexpr (rows > 1) {
      if (lower == 0) continue;
      multiply_stack<Tile, rows - 1, panels>(product, panel, (tiles - lower) * rows, lower);
    }
  }
  if constexpr (panels > 1) {
    if (panel < product.panel_count) multiply_from<Tile, rows, panels / 2>(product, panel);
  }
}

template <typename Tile, int rows, int panels = 1>
void multiply(const Product& product) {
  multiply_from<Tile, rows, panels>(product, 0);
}

}  // namespace
}  // namespace recto
