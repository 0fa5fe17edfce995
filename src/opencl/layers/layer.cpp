#include "opencl/layers/layer.hpp"

#include <cstring>

namespace recto::opencl {

DeviceMatrix::DeviceMatrix(const Context& context, const Layer& layer, Inputs inputs)
    : DeviceMatrix(context, pack_panels(layer, inputs, false), layer.matrices.size()) {}

DeviceMatrix::DeviceMatrix(const Context& context, const Panels& panels, size_t gates)
    : input_quads(panels.layout().second_offset() / quad) {
  constexpr size_t unit_size = lstm_gates;
  const size_t quads = panels.layout().bytes() / quad;
  const size_t row = size_t(panels.size()) * panel_width;
  std::vector<int32_t> words((quads + 3) * row);
  for (size_t column = 0; column < row; ++column) {
    const size_t index = column / gates;  // Of the output, or the cell.
    const size_t gate = column % gates;
    const Panel& panel = panels.data()[index / panel_width * gates + gate];
    const size_t output = index % panel_width;
    for (size_t n = 0; n < quads; ++n) {
      std::memcpy(&words[n * row + column], panel.weights + n * quad_bytes + output * quad, quad);
    }
    words[quads * row + column] = panel.bias[output];
    words[(quads + 1) * row + column] = panel.scale[output];
    words[(quads + 2) * row + column] = panel.shift;
  }
  buffer = context.upload(std::as_bytes(std::span(words)));
  units = int(row / unit_size);
}

size_t tile_bytes(int quads) { return size_t(quads) * quad * tile_rows; }

}  // namespace recto::opencl
