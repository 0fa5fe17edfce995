// The convolution of the pixels, with its pooling and tanh.
#include "network/packing.hpp"
#include "network/scores.hpp"
#include "opencl/layers/layer.hpp"

namespace recto::opencl {
namespace {

class Convolution final : public DeviceLayer {
 public:
  Convolution(const Context& context, const Layer& layer, int height)
      : DeviceLayer(context, "convolve",
                    size_t(height / columns_per_step) * padded_to_panels(layer.outputs())),
        height_(height),
        quads_(padded_to_panels(layer.outputs()) / quad) {
    std::vector<int16_t> words;
    for (const Filter& filter : pack_filters(layer.matrices[0])) {
      for (int first = 0; first < panel_width; first += quad) {
        const auto add = [&](const int16_t* channels) {
          words.insert(words.end(), channels + first, channels + first + quad);
        };
        for (int tap = 0; tap < 9; ++tap) add(filter.taps[tap / 3][tap % 3]);
        add(filter.bias);
      }
    }
    filters_ = context.upload(std::as_bytes(std::span(words)));
  }

  Event enqueue(const DeviceBatch& batch, cl_mem in, cl_mem out) const override {
    return kernel_.for_items(batch.queue, {batch.steps, height_ / columns_per_step}, in,
                             batch.lines, batch.line_of_step, batch.steps, height_, filters_,
                             quads_, out);
  }

 private:
  int height_;
  int quads_;
  Buffer filters_;
};

}  // namespace

std::unique_ptr<DeviceLayer> make_convolution(const Context& context, const Layer& layer,
                                              int height) {
  return std::make_unique<Convolution>(context, layer, height);
}

}  // namespace recto::opencl
