// The matrix product, for any width of vector. A tile is a few rows by a few vectors of outputs,
// summed in registers; each 32-bit lane is one output and takes a quad of inputs at a time.
#pragma once

#include "kernels/network_kernels.hpp"

namespace recto {
namespace {

constexpr int vectors_per_panel = panel_width / int_lanes;

// The part of a product that starts at one row and one vector of outputs.
struct Corner {
  const Product& product;
  int row;
  int vector;

  [[nodiscard]] const Panel& panel(int v) const {
    return product.panels[unsigned(vector + v) / vectors_per_panel];
  }
  // Of vector v's first output within its panel.
  [[nodiscard]] ptrdiff_t lane(int v) const {
    return unsigned(vector + v) % vectors_per_panel * int_lanes;
  }
  [[nodiscard]] const uint8_t* inputs() const {
    return product.inputs.first + row * product.inputs.stride;
  }
  [[nodiscard]] int16_t* outputs(int v) const {
    return product.outputs.first + row * product.outputs.stride +
           unsigned(vector + v) / vectors_per_panel * product.panel_stride + lane(v);
  }
};

template <int rows, int vectors>
RECTO_INLINE void scale_and_store(const Corner& at, const Ints (&totals)[rows][vectors]) {
  const ptrdiff_t stride = at.product.outputs.stride;
  RECTO_UNROLL
  for (int v = 0; v < vectors; v += 2) {
    const int next = vectors == 1 ? v : v + 1;
    const Ints scales[] = {load(at.panel(v).scale + at.lane(v)),
                           load(at.panel(next).scale + at.lane(next))};
    const int shifts[] = {at.panel(v).shift, at.panel(vectors_per_panel == 1 ? next : v).shift};
    int16_t* const out = at.outputs(v);
    int16_t* const next_out = at.outputs(next);
    RECTO_UNROLL
    for (int r = 0; r < rows; ++r) {
      const Words both = narrow_in_order(shift_right(totals[r][v] * scales[0], shifts[0]),
                                         shift_right(totals[r][next] * scales[1], shifts[1]));
      if constexpr (vectors_per_panel == 1) {
        store_halves(out + r * stride, next_out + r * stride, both);
      } else {
        store(out + r * stride, both);
      }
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
  static void multiply(const Corner& at) {
    Ints totals[rows][vectors];
    const int8_t* weights[vectors];
    RECTO_UNROLL
    for (int v = 0; v < vectors; ++v) {
      weights[v] = at.panel(v).weights + at.lane(v) * quad;
      RECTO_UNROLL
      for (int r = 0; r < rows; ++r) totals[r][v] = load(at.panel(v).bias + at.lane(v));
    }
    const uint8_t* const inputs = at.inputs();
    const ptrdiff_t stride = at.product.inputs.stride;
    const ptrdiff_t depth = ptrdiff_t{at.panel(0).quads} * quad;
    for (ptrdiff_t k = 0; k < depth; k += Dot::quads_per_load * quad) {
      Bytes x[rows];
      RECTO_UNROLL
      for (int q = 0; q < Dot::quads_per_load; ++q) {
        Bytes w[vectors];
        RECTO_UNROLL
        for (int v = 0; v < vectors; ++v)
          w[v] = load(weights[v] + k * panel_width + q * quad_bytes);
        RECTO_UNROLL
        for (int r = 0; r < rows; ++r) {
          if (q == 0) x[r] = Dot::inputs(inputs + r * stride + k);
          RECTO_UNROLL
          for (int v = 0; v < vectors; ++v) totals[r][v] = Dot::add(totals[r][v], x[r], q, w[v]);
        }
      }
    }
    scale_and_store(at, totals);
  }
};

// For the other levels. Widening costs as much as a product, so it is done once for each of the
// panel's runs. The tile lies within one panel.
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
  static void multiply(const Corner& at) {
    const Panel& panel = at.panel(0);
    Ints totals[rows][vectors];
    RECTO_UNROLL
    for (int v = 0; v < vectors; ++v) {
      RECTO_UNROLL
      for (int r = 0; r < rows; ++r) totals[r][v] = load(panel.centred_bias + at.lane(v));
    }
    const uint8_t* inputs = at.inputs();
    const ptrdiff_t stride = at.product.inputs.stride;
    const int8_t* weights = panel.weights + at.lane(0) * quad;
    const int16_t* centres = panel.centres + at.lane(0) * 2;
    for (const uint8_t* run = panel.runs; *run != 0; ++run, centres += panel_pairs) {
      const uint8_t* const end = inputs + ptrdiff_t{*run} * quad;
      PairSums sums[rows][vectors];
      step<true>(sums, inputs, stride, weights, centres);
      for (inputs += quad, weights += quad_bytes; inputs != end;
           inputs += quad, weights += quad_bytes) {
        step<false>(sums, inputs, stride, weights, centres);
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

// Calls the tile that has `count` rows, out of those with up to `rows`.
template <typename Tile, int rows, int vectors>
RECTO_INLINE void multiply_tile(const Corner& at, int count) {
  if (count == rows) {
    Tile::template multiply<rows, vectors>(at);
  } else if constexpr (rows > 1) {
    multiply_tile<Tile, rows - 1, vectors>(at, count);
  }
}

// Covers the product from output vector `first` on, with tiles as wide as fit. All rows go through
// one stretch of weights before the next, in tiles of nearly equal height: a low tile is slow.
template <typename Tile, int rows, int vectors>
void multiply_from(const Product& product, int first) {
  const int tiles = (product.rows + rows - 1) / rows;
  const int height = product.rows / tiles;
  const int taller = product.rows % tiles;
  const int end = product.panel_count * vectors_per_panel;
  for (; first + vectors <= end; first += vectors) {
    for (int tile = 0, row = 0; tile < tiles; ++tile) {
      const int count = height + (tile < taller ? 1 : 0);
      multiply_tile<Tile, rows, vectors>({product, row, first}, count);
      row += count;
    }
  }
  if constexpr (vectors > vectors_per_panel) {
    if (first < end) multiply_from<Tile, rows, vectors_per_panel>(product, first);
  }
}

template <typename Tile, int rows, int vectors>
void multiply(const Product& product) {
  multiply_from<Tile, rows, vectors>(product, 0);
}

}  // namespace
}  // namespace recto
