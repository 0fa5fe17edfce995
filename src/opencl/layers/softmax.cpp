// The last layer: the logits of all classes, and then the few likely ones of each timestep.
#include "base/integer.hpp"
#include "kernels/panels.hpp"
#include "network/scores.hpp"
#include "opencl/layers/layer.hpp"

namespace recto::opencl {
namespace {

class Logits final : public DeviceLayer {
 public:
  Logits(const Context& context, const Layer& layer, Inputs inputs)
      : DeviceLayer(context, "classify", padded_to_panels(layer.outputs()) * sizeof(int16_t)),
        matrix_(context, layer, inputs) {}

  Event enqueue(const DeviceBatch& batch, cl_mem in, cl_mem out) const override {
    return kernel_.for_groups(batch.queue, divide_up(batch.steps, tile_rows),
                              std::min(matrix_.units, Kernel::usual_group), matrix_.buffer,
                              matrix_.units, in, matrix_.input_quads, batch.steps, out,
                              LocalMemory{tile_bytes(matrix_.input_quads)});
  }

 private:
  DeviceMatrix matrix_;
};

class Ranking final : public DeviceLayer {
 public:
  Ranking(const Context& context, const Weights& weights)
      : DeviceLayer(context, "rank", sizeof(Step)),
        classes_(weights.classes()),
        outputs_(weights.layers.back().outputs()),
        null_class_(weights.null_class) {}

  Event enqueue(const DeviceBatch& batch, cl_mem in, cl_mem out) const override {
    return kernel_.for_items(batch.queue, {batch.steps, 1}, in, batch.steps, classes_,
                             outputs_ - classes_, padded_to_panels(outputs_) - classes_,
                             null_class_, batch.allowed_classes, out);
  }

 private:
  int classes_;
  int outputs_;
  int null_class_;
};

}  // namespace

std::unique_ptr<DeviceLayer> make_logits(const Context& context, const Layer& layer,
                                         Inputs inputs) {
  return std::make_unique<Logits>(context, layer, inputs);
}

std::unique_ptr<DeviceLayer> make_ranking(const Context& context, const Weights& weights) {
  return std::make_unique<Ranking>(context, weights);
}

}  // namespace recto::opencl
