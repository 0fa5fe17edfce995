// A strided convolution, of pixels or of the features that the one before gives.
#include "base/integer.hpp"
#include "opencl/layers/layer.hpp"

namespace recto::opencl {
namespace {

class StridedConvolution final : public DeviceLayer {
 public:
  StridedConvolution(const Context& context, const Layer& layer, int rows)
      : DeviceLayer(context, "convolve_strided", size_t(rows) * layer.outputs()),
        matrix_(context, layer, Inputs::rectified),
        footprint_(layer.footprint),
        depth_(layer.inputs() / footprint_.window.x / footprint_.window.y),
        rows_(rows) {}

  Event enqueue(const DeviceBatch& batch, cl_mem in, cl_mem out) const override {
    return kernel_.for_groups(batch.queue, divide_up(batch.steps, tile_rows) * rows_,
                              std::min(matrix_.units, Kernel::usual_group), matrix_.buffer,
                              matrix_.units, matrix_.input_quads, in, depth_, batch.lines,
                              batch.line_of_step, batch.steps, footprint_.window.x,
                              footprint_.window.y, footprint_.stride.y, footprint_.left_padding(),
                              out, LocalMemory{tile_bytes(matrix_.input_quads)});
  }

 private:
  DeviceMatrix matrix_;
  Footprint footprint_;
  int depth_;
  int rows_;
};

}  // namespace

std::unique_ptr<DeviceLayer> make_strided_convolution(const Context& context, const Layer& layer,
                                                      int output_rows) {
  return std::make_unique<StridedConvolution>(context, layer, output_rows);
}

}  // namespace recto::opencl
