// An LSTM down each column, or along the line in either direction.
#include "base/integer.hpp"
#include "kernels/panels.hpp"
#include "network/scores.hpp"
#include "opencl/layers/layer.hpp"

namespace recto::opencl {
namespace {

class Lstm final : public DeviceLayer {
 public:
  Lstm(const Context& context, const Layer& layer, Inputs inputs, int height)
      : DeviceLayer(context, layer.kind == LayerKind::column_lstm ? "down_columns" : "along_lines",
                    padded_to_panels(layer.outputs())),
        gates_(context, layer, inputs),
        kind_(layer.kind),
        rows_(height / columns_per_step) {}

  Event enqueue(const DeviceBatch& batch, cl_mem in, cl_mem out) const override {
    const int cells = gates_.units;
    // Two tiles of inputs and outputs, and the state of the cells.
    const LocalMemory memory{2 * tile_bytes(gates_.input_quads + cells / quad) +
                             size_t(cells) * tile_rows * sizeof(int16_t)};
    const auto launch = [&](int sequences, const auto&... own_arguments) {
      return kernel_.for_groups(batch.queue, divide_up(sequences, tile_rows), cells, gates_.buffer,
                                cells, in, gates_.input_quads, own_arguments..., out, memory);
    };
    if (kind_ == LayerKind::column_lstm) return launch(batch.steps, batch.steps, rows_);
    return launch(batch.line_count, batch.lines, batch.line_count,
                  int(kind_ == LayerKind::reverse_lstm));
  }

 private:
  DeviceMatrix gates_;
  LayerKind kind_;
  int rows_;  // Of the grid.
};

}  // namespace

std::unique_ptr<DeviceLayer> make_lstm(const Context& context, const Layer& layer, Inputs inputs,
                                       int height) {
  return std::make_unique<Lstm>(context, layer, inputs, height);
}

}  // namespace recto::opencl
