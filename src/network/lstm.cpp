#include "network/lstm.hpp"

#include <algorithm>
#include <array>

namespace recto {
namespace {

constexpr int gate_count = 4;

}  // namespace

void add_panel(Panels& panels, const Matrix& matrix, int first, int fraction_bits) {
  std::array<WeightRow, panel_width> rows{};
  const size_t count = std::min(panel_width, matrix.outputs - first);
  for (size_t n = 0; n < count; ++n) {
    rows[n] = {&matrix.values[(first + n) * (matrix.inputs + 1)], matrix.scales[first + n]};
  }
  panels.add({rows.data(), count}, fraction_bits);
}

Panels pack_lstm(const LstmWeights& weights, const NetworkKernels& kernels) {
  const int cells = weights.gates[0].outputs;
  Panels panels({weights.gates[0].inputs - cells, cells},
                padded_to_panels(cells) / panel_width * gate_count, kernels.needs_runs);
  for (int first = 0; first < cells; first += panel_width) {
    for (int gate = 0; gate < gate_count; ++gate) {
      add_panel(panels, weights.gates[gate], first, gate == 0 ? tanh_bits : sigmoid_bits);
    }
  }
  return panels;
}

LstmBatch::LstmBatch(const Panels& lstm, int rows, const NetworkKernels& kernels)
    : lstm_(lstm),
      kernels_(kernels),
      capacity_(rows + rows % 2),
      input_size_(lstm.layout().second_offset()),
      stride_(lstm.layout().bytes()),
      current_(capacity_ * stride_, activation_zero),
      next_(current_),
      cells_(size_t(capacity_) * output_size()),
      gates_(size_t(capacity_) * panel_width * gate_count) {}

void LstmBatch::step(int rows) {
  const ptrdiff_t gate_stride = ptrdiff_t{capacity_} * panel_width;
  Product product{.panels = lstm_.data(),
                  .panel_count = gate_count,
                  .inputs = {current_.data(), stride_},
                  .rows = rows,
                  .outputs = {gates_.data(), panel_width},
                  .panel_stride = gate_stride};
  for (int first = 0; first < output_size(); first += panel_width, product.panels += gate_count) {
    kernels_.multiply(product);
    kernels_.update_cells({gates_.data(), gate_stride}, rows, &cells_[cell_index(first, 0)],
                          {&next_[input_size_ + first], stride_});
  }
  current_.swap(next_);
}

LstmMemory LstmBatch::memory(int row) const {
  LstmMemory memory{std::vector<int16_t>(output_size()),
                    {output(row), output(row) + output_size()}};
  for (int first = 0; first < output_size(); first += panel_width) {
    std::copy_n(&cells_[cell_index(first, row)], panel_width, &memory.cells[first]);
  }
  return memory;
}

void LstmBatch::restore(int row, const LstmMemory& memory) {
  for (int first = 0; first < output_size(); first += panel_width) {
    std::memcpy(&cells_[cell_index(first, row)], &memory.cells[first],
                panel_width * sizeof(int16_t));
  }
  copy_activations(memory.outputs.data(), output_size(), input(row) + input_size_);
}

}  // namespace recto
