// The passes over a whole image that a device may take from the CPU. Each gives the same bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/plane.hpp"

namespace recto {

class CellGrid;
struct GridLayer;

// Rows of pixels that somebody else owns, with any padding between them.
struct PixelRows {
  PixelRows(const uint8_t* top_row, ptrdiff_t row_stride, Point pixels)
      : first(top_row), stride(row_stride), size(pixels) {}
  PixelRows(const Plane& plane) : PixelRows(plane.row(0), plane.stride(), plane.size()) {}

  const uint8_t* first;
  ptrdiff_t stride;  // In bytes, and positive.
  Point size;        // Neither is 0.
};

// Pixel x of a row is bit x % 64 of its word x / 64. The bits past the width are clear.
struct Bitmap {
  explicit Bitmap(Point pixels)
      : size(pixels), stride((pixels.x + 63) / 64), words(size_t(stride) * size_t(pixels.y)) {}

  [[nodiscard]] uint64_t* row(int y) { return words.data() + ptrdiff_t{y} * stride; }

  Point size;
  int stride;  // In words.
  std::vector<uint64_t> words;
};

// The caller gives each result its size. A pass that fails throws Status::device.
class ImagePasses {
 public:
  virtual ~ImagePasses() = default;

  // Eight pixels a byte, the leftmost in the highest bit, to 0 and 255.
  virtual void spread_bits(const PixelRows& bits, bool set_is_black, Plane& luma) const = 0;
  // As ColourKernels::split_colour on each row.
  virtual void split_colour(const PixelRows& pixels, int channels, bool blue_first, Plane& luma,
                            Plane& blue, Plane& red) const = 0;

  // The three planes of Cells.
  virtual void summarise(const PixelRows& grey, Plane& darkest, Plane& lightest,
                         Plane& ground) const = 0;
  // How often each level occurs, in every `step`th pixel of every `step`th row.
  [[nodiscard]] virtual std::array<uint32_t, 256> histogram(const PixelRows& grey,
                                                            int step) const = 0;
  // The pixels that are darker than their cell of `thresholds`.
  [[nodiscard]] virtual Bitmap threshold(const PixelRows& grey, const Plane& thresholds) const = 0;

  // An opening: keeps the pixels that lie in a straight stroke of at least `length`.
  virtual void keep_strokes(Bitmap& bitmap, int length, bool vertical) const = 0;

  // The output of the last layer.
  [[nodiscard]] virtual CellGrid run_layers(std::span<const GridLayer> layers,
                                            const CellGrid& input) const = 0;
};

// What a device is chosen for, one by one.
enum class DeviceStage : uint8_t { network, grey, cells, histogram, threshold, rules, detector };

// Decides where each pass runs. Threads may share it.
class Offload {
 public:
  virtual ~Offload() = default;

  // Whether a device is to take a pass over so many pixels, runs of ink, or cells of the detector.
  [[nodiscard]] virtual bool takes(DeviceStage stage, int64_t size) const = 0;

  // Follows takes(). False if the device has failed, and the CPU is to do the pass after all.
  virtual bool run(const std::function<void(const ImagePasses&)>& pass) const = 0;
};

// Whether `pass` was done on a device. `offload` may be null.
template <typename Pass>
bool offloaded(const Offload* offload, DeviceStage stage, int64_t size, const Pass& pass) {
  return offload != nullptr && size > 0 && offload->takes(stage, size) && offload->run(pass);
}

}  // namespace recto
