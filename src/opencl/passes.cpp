// The image passes on an OpenCL device.
#include <algorithm>
#include <utility>

#include "base/integer.hpp"
#include "opencl/device.hpp"
#include "opencl/layers/grid.hpp"

namespace recto::opencl {
namespace {

// What a kernel writes, and where that belongs.
struct Result {
  Buffer buffer;
  std::span<std::byte> target;
};

class Passes final : public ImagePasses {
 public:
  explicit Passes(const Context& context) : context_(context) {}

  void spread_bits(const PixelRows& bits, bool set_is_black, Plane& luma) const override {
    const Result out = result_for(luma);
    const Event done = spread_bits_.for_items(
        queue_, bits.size, upload(bits, divide_up(bits.size.x, 8)), int(bits.stride), bits.size.x,
        int(set_is_black), out.buffer, int(luma.stride()));
    fetch({&done, 1}, {&out, 1});
  }

  void split_colour(const PixelRows& pixels, int channels, bool blue_first, Plane& luma,
                    Plane& blue, Plane& red) const override {
    const Result out[] = {result_for(luma), result_for(blue), result_for(red)};
    const Event done = split_colour_.for_items(
        queue_, blue.size(), upload(pixels, pixels.size.x * channels), int(pixels.stride),
        pixels.size.x, channels, int(blue_first), out[0].buffer, int(luma.stride()), out[1].buffer,
        int(blue.stride()), out[2].buffer, int(red.stride()));
    fetch({&done, 1}, out);
  }

  void summarise(const PixelRows& grey, Plane& darkest, Plane& lightest,
                 Plane& ground) const override {
    const Result out[] = {result_for(darkest), result_for(lightest), result_for(ground)};
    const Event done = summarise_.for_items(
        queue_, ground.size(), upload(grey, grey.size.x), int(grey.stride), grey.size.x,
        grey.size.y, out[0].buffer, out[1].buffer, out[2].buffer, int(ground.stride()));
    fetch({&done, 1}, out);
  }

  std::array<uint32_t, 256> histogram(const PixelRows& grey, int step) const override {
    constexpr int rows_a_group = 8;
    std::array<uint32_t, 256> counts{};
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(counts));
    const Result out{context_.upload(bytes), bytes};
    const Event done = histogram_.for_groups(
        queue_, divide_up(grey.size.y, step * rows_a_group), Kernel::usual_group,
        upload(grey, grey.size.x), int(grey.stride), grey.size.x, grey.size.y, step, out.buffer);
    fetch({&done, 1}, {&out, 1});
    return counts;
  }

  Bitmap threshold(const PixelRows& grey, const Plane& thresholds) const override {
    Bitmap dark(grey.size);
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(dark.words));
    const Result out{context_.allocate(bytes.size()), bytes};
    const Event done =
        threshold_.for_items(queue_, {dark.stride, dark.size.y}, upload(grey, grey.size.x),
                             int(grey.stride), grey.size.x, upload(thresholds, thresholds.width()),
                             int(thresholds.stride()), out.buffer, dark.stride);
    fetch({&done, 1}, {&out, 1});
    return dark;
  }

  // Erosion leaves the far end of each stroke, and dilation draws the stroke back from there. Each
  // step of either doubles the reach.
  void keep_strokes(Bitmap& bitmap, int length, bool vertical) const override {
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(bitmap.words));
    Result out{context_.upload(bytes), bytes};
    Buffer next = context_.allocate(bytes.size());
    std::vector<Event> events;
    for (const bool erode : {true, false}) {
      for (int reach = 1; reach < length; reach *= 2) {
        const int step = std::min(reach, length - reach) * (erode ? -1 : 1);
        events.push_back(combine_.for_items(queue_, {bitmap.stride, bitmap.size.y}, out.buffer,
                                            bitmap.stride, vertical ? 0 : step, vertical ? step : 0,
                                            int(erode), next));
        std::swap(out.buffer, next);
      }
    }
    fetch(events, {&out, 1});
  }

  CellGrid run_layers(std::span<const GridLayer> layers, const CellGrid& input) const override {
    return run_grid_layers(context_, queue_, convolve_grid_, layers, input);
  }

 private:
  [[nodiscard]] Buffer upload(const PixelRows& rows, int row_bytes) const {
    const size_t size = size_t(rows.stride) * (rows.size.y - 1) + row_bytes;
    return context_.upload(std::as_bytes(std::span(rows.first, size)));
  }

  // A plane keeps its stride on the device, so it travels in one piece.
  [[nodiscard]] Result result_for(Plane& plane) const {
    const std::span pixels(plane.row(0), size_t(plane.stride()) * plane.height());
    return {context_.allocate(pixels.size()), std::as_writable_bytes(pixels)};
  }

  // Reading waits for the kernels, but need not tell whether they failed.
  void fetch(std::span<const Event> kernels, std::span<const Result> results) const {
    for (const Result& result : results) queue_.read(result.buffer.get(), result.target);
    wait_for(kernels, {});
  }

  const Context& context_;
  Kernel spread_bits_{context_, "spread_bits"};
  Kernel split_colour_{context_, "split_colour"};
  Kernel summarise_{context_, "summarise"};
  Kernel histogram_{context_, "histogram"};
  Kernel threshold_{context_, "threshold"};
  Kernel combine_{context_, "combine"};
  Kernel convolve_grid_{context_, "convolve_grid"};
  Queue queue_{context_};
};

}  // namespace

std::unique_ptr<const ImagePasses> make_passes(const Context& context) {
  return std::make_unique<Passes>(context);
}

}  // namespace recto::opencl
