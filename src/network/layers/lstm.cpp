#include "network/layers/lstm.hpp"

#include <algorithm>

#include "network/packing.hpp"

namespace recto {
namespace {

constexpr int steps_between_checks = 16;

// An LSTM along the line, in either direction.
class LstmLayer final : public CpuLayer {
 public:
  LstmLayer(const Layer& lstm, Inputs inputs, const NetworkKernels& kernels)
      : kernels_(kernels),
        panels_(pack_panels(lstm, inputs, kernels.needs_runs)),
        reversed_(lstm.kind == LayerKind::reverse_lstm) {}

  void run(std::span<const Sequence> lines, const Deadline& deadline,
           const OutputSink& sink) const override {
    int active = int(lines.size());
    LstmBatch lstm(panels_, active, kernels_);
    for (int time = 0; time < lines[0].steps; ++time) {
      if (time % steps_between_checks == 0) deadline.check();
      while (lines[active - 1].steps <= time) --active;
      const auto step_of = [&](int row) { return reversed_ ? lines[row].steps - 1 - time : time; };
      for (int row = 0; row < active; ++row) {
        const Rows<uint8_t>& features = lines[row].features;
        copy_activations(features.first + step_of(row) * features.stride, lstm.input_size(),
                         lstm.input(row));
      }
      lstm.step(active);
      for (int row = 0; row < active; ++row) {
        sink(lines[row], step_of(row), lstm.output(row), lstm.output_size());
      }
    }
  }

 private:
  const NetworkKernels& kernels_;
  Panels panels_;
  bool reversed_;
};

}  // namespace

std::unique_ptr<CpuLayer> make_lstm(const Layer& lstm, Inputs inputs, const Kernels& kernels) {
  return std::make_unique<LstmLayer>(lstm, inputs, kernels.network);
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
      gates_(size_t(capacity_) * panel_width * lstm_gates) {}

void LstmBatch::step(int rows) {
  const ptrdiff_t gate_stride = ptrdiff_t{capacity_} * panel_width;
  Product product{.panels = lstm_.data(),
                  .panel_count = lstm_gates,
                  .inputs = {current_.data(), stride_},
                  .rows = rows,
                  .outputs = {gates_.data(), panel_width},
                  .panel_stride = gate_stride};
  for (int first = 0; first < output_size(); first += panel_width, product.panels += lstm_gates) {
    kernels_.multiply(product);
    kernels_.update_cells({gates_.data(), gate_stride}, rows, &cells_[cell_index(first, 0)],
                          {&next_[input_size_ + first], stride_});
  }
  current_.swap(next_);
}

LstmState LstmBatch::state(int row) const {
  LstmState state{std::vector<int16_t>(output_size()), {output(row), output(row) + output_size()}};
  for (int first = 0; first < output_size(); first += panel_width) {
    std::copy_n(&cells_[cell_index(first, row)], panel_width, &state.cells[first]);
  }
  return state;
}

void LstmBatch::restore(int row, const LstmState& state) {
  for (int first = 0; first < output_size(); first += panel_width) {
    std::memcpy(&cells_[cell_index(first, row)], &state.cells[first],
                panel_width * sizeof(int16_t));
  }
  copy_activations(state.outputs.data(), output_size(), input(row) + input_size_);
}

}  // namespace recto
