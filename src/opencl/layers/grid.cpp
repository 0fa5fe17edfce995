#include "opencl/layers/grid.hpp"

#include <algorithm>
#include <vector>

#include "base/integer.hpp"
#include "opencl/layers/layer.hpp"

namespace recto::opencl {

CellGrid run_grid_layers(const Context& context, const Queue& queue, const Kernel& kernel,
                         std::span<const GridLayer> layers, const CellGrid& input) {
  struct DeviceGrid {
    Buffer buffer;
    Point size;
    int channels;
  };
  std::vector<DeviceGrid> grids;
  grids.reserve(layers.size() + 1);
  grids.push_back({context.upload(std::as_bytes(std::span(input.at(0, 0), input.byte_count()))),
                   input.size(), input.channels()});
  std::vector<Event> events;
  for (const GridLayer& layer : layers) {
    const DeviceGrid& before = grids.back();
    const DeviceGrid& skip = layer.skip != 0 ? grids[layer.skip] : before;
    const Point windows = layer.windows(skip.size);
    const Point size = layer.output_size(skip.size);
    const DeviceMatrix matrix(context, layer.panels);
    Buffer out = context.allocate(size_t(size.x) * size.y * layer.channels());
    events.push_back(
        kernel.for_groups(queue, divide_up(windows.x, tile_rows) * windows.y,
                          std::min(matrix.units, Kernel::usual_group), matrix.buffer, matrix.units,
                          before.buffer, before.channels / quad, before.size.x, skip.buffer,
                          layer.skip != 0 ? skip.channels / quad : 0, skip.size.x, skip.size.y,
                          layer.side, layer.stride, int{layer.padding}, int{layer.spread}, out,
                          LocalMemory{tile_bytes(matrix.input_quads)}));
    grids.push_back({std::move(out), size, layer.channels()});
  }
  CellGrid output(grids.back().size, grids.back().channels);
  queue.read(grids.back().buffer.get(),
             std::as_writable_bytes(std::span(output.at(0, 0), output.byte_count())));
  wait_for(events, {});
  return output;
}

}  // namespace recto::opencl
