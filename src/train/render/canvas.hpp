// Ink on paper, and the filters that wear it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/plane.hpp"
#include "train/learn/random.hpp"

namespace recto::train {

// Levels run from 0, for bare paper, to full_ink.
class Canvas {
 public:
  static constexpr int full_ink = 255;
  static constexpr int lanes = 8;

  Canvas(int width, int height);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Box box() const { return {0, 0, width_, height_}; }

  // Each row has room for whole vectors of `lanes`, and for one more on either side. Rows -1 and
  // height() exist too.
  [[nodiscard]] int16_t* row(int y) { return &levels_[size_t(y + 1) * stride_ + lanes]; }
  [[nodiscard]] const int16_t* row(int y) const {
    return &levels_[size_t(y + 1) * stride_ + lanes];
  }

  // Both are clipped to the canvas.
  void add_ink(const Box& area, int level);
  void fade(const Box& area, int percent_left);

  // Dark on light.
  [[nodiscard]] Plane to_plane(int paper, int ink) const;

 private:
  int width_;
  int height_;
  size_t stride_;
  std::vector<int16_t> levels_;
};

// The size of the features of noise.
enum class Grain : uint8_t { fine, medium, coarse, broad };

// A window on a field of smooth noise, whose standard deviation is 32.
class Noise {
 public:
  Noise(Grain grain, Random& random);
  // Canvas::lanes values, from (x, y) on.
  [[nodiscard]] const int16_t* at(int x, int y) const {
    return field_ + ((start_ + uint32_t(y) * pitch + uint32_t(x)) & (size - 1));
  }

  // The field is one long row that is wound up like a helix, so it has no edge.
  static constexpr uint32_t pitch = 1031;
  static constexpr uint32_t size = 1 << 17;

 private:
  const int16_t* field_;
  uint32_t start_;
};

// About Gaussian. The radii are standard deviations in pixels.
void blur(Canvas& canvas, float x_radius, float y_radius);

// Unsharp masking, with the halos that cameras and scanners leave. `amount` is at most 1.
void sharpen(Canvas& canvas, float amount);

// These take the standard deviation: in levels, and as a share of the ink that is there.
void add_noise(Canvas& canvas, Grain grain, float levels, Random& random);
void vary_ink(Canvas& canvas, Grain grain, float share, Random& random);

// The levels from `low` to `high` are stretched over the whole range, and others clipped. With the
// two equal, this is binarisation.
void stretch_levels(Canvas& canvas, int low, int high);

// Where `mask`, moved by `offset`, has ink, the canvas becomes `level`. They are of one size.
void paint(Canvas& canvas, const Canvas& mask, Point offset, int level);

// The mean level of the ink, weighted by itself. Thin or blurred strokes have a low one.
int stroke_level(const Canvas& canvas);

// Each inked pixel becomes a round dot on a grid of `pitch` pixels. `diameter` is in pitches.
Canvas dotted(const Canvas& canvas, Point pitch, float diameter);

// Each pixel becomes a block.
Canvas enlarged(const Canvas& canvas, Point factor);

}  // namespace recto::train
