// Rows of pixels -> Raster.
#pragma once

#include "image/raster.hpp"
#include "image/row_sink.hpp"
#include "kernels/colour_kernels.hpp"

namespace recto {

class Offload;

class RasterBuilder final : public RowSink {
 public:
  RasterBuilder(const ColourKernels& kernels, const Limits& limits, const Deadline& deadline,
                const Offload* offload)
      : RowSink(limits, deadline), kernels_(kernels), offload_(offload) {}

  // A reader that has luma and chroma apart uses these two, after start(), in place of add().
  [[nodiscard]] Plane& luma() { return raster_.luma; }
  // Gives row `y` of the page its chroma, at half the width, with Plane::slack after it. Rows come
  // in order.
  void add_chroma(int y, const uint8_t* blue, const uint8_t* red);

  [[nodiscard]] Raster finish();

 private:
  void on_start() override;
  void on_row(int y, const uint8_t* row) override;
  void convert_row(int y, const uint8_t* row);
  void convert_band(int top, int rows);

  ColourKernels kernels_;
  const Offload* offload_;
  Plane band_;  // Rows gathered for a device. Empty if the CPU converts them.
  Raster raster_;
  std::array<std::array<uint8_t, 8>, 256> eight_pixels_{};  // For each byte of a 1-bit row.

  Plane split_;    // Blue and red of the last colour row.
  Plane pending_;  // Blue and red of the pair of rows under way.
};

}  // namespace recto
