#include "train/learn/distortion.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace recto::train {
namespace {

constexpr float background = 1;

// The limits at full strength. Lengths are shares of the line's height.
constexpr float smallest_zoom = 0.78F;
constexpr float largest_zoom = 1.08F;
constexpr float most_stretch = 0.16F;
constexpr float most_slant = 0.15F;
constexpr float most_shift = 0.04F;   // Beyond the room that the zoom leaves.
constexpr float most_wobble = 0.03F;  // Of each edge, from letter to letter.
constexpr float most_sway = 0.08F;
constexpr float most_blur = 1.3F;  // Of the way from a pixel to the mean around it.
constexpr float most_sharpening = 0.5F;
constexpr float most_weight = 0.55F;  // Added to a level, where ink is -1 and background is 1.
constexpr float most_blotching = 0.5F;
constexpr float most_gain = 1;

constexpr float filling_stretch = 1.08F;  // Fills a batch's width, unless more is needed.
constexpr float usual_sharpening = 0.3F;  // Makes up for the blur of interpolating.
constexpr int most_margins = 48;          // In pixels, as is the next.
constexpr int blotch_size = 4;

float mix(float from, float to, float share) { return from + (to - from) * share; }

// A random curve that is straight between knots.
class Noise {
 public:
  Noise(Random& random, int length, int pitch, float limit)
      : pitch_(pitch), knots_(length / pitch + 2) {
    for (float& knot : knots_) knot = random.within(limit);
  }

  float operator()(int at) const {
    return mix(knots_[at / pitch_], knots_[at / pitch_ + 1], float(at % pitch_) / float(pitch_));
  }

 private:
  int pitch_;
  std::vector<float> knots_;
};

// The strip's levels from -1 to 1, at any position.
class Interpolator {
 public:
  explicit Interpolator(const Strip& strip) : pixels_(strip.pixels) {
    const float half_range = float(std::max(strip.white - strip.black, 2)) / 2;
    for (int level = 0; level < 256; ++level) {
      levels_[level] = std::clamp(float(level - strip.black) / half_range - 1, -1.0F, background);
    }
  }

  // The centre of the first pixel is at (0, 0).
  float operator()(float x, float y) const {
    if (x <= -1 || y <= -1) return background;
    const int left = int(x + 1) - 1;
    const int top = int(y + 1) - 1;
    const auto along = [&](int row) {
      return mix(at(left, row), at(left + 1, row), x - float(left));
    };
    return mix(along(top), along(top + 1), y - float(top));
  }

 private:
  [[nodiscard]] float at(int x, int y) const {
    const bool inside =
        unsigned(x) < unsigned(pixels_.width()) && unsigned(y) < unsigned(pixels_.height());
    return inside ? levels_[pixels_.row(y)[x]] : background;
  }

  const Plane& pixels_;
  float levels_[256];
};

struct Placement {
  float left;  // The margin.
  float scale_x;
  float scale_y;
};

// Fills the border too.
void warp(const Strip& line, const Placement& placement, float strength, Random& random,
          InputImage& out) {
  const Interpolator source(line);
  const int length = out.width() + 2;
  const auto height = float(out.height());
  const float middle = (height - 1) / 2;
  const float room = std::max(1 - placement.scale_y, 0.0F) / 2 + most_shift * strength;
  const Noise shift(random, length, length, room * height);
  const Noise sway(random, length, out.height(), most_sway * strength * height);
  const Noise top(random, length, out.height(), most_wobble * strength * height);
  const Noise bottom(random, length, out.height(), most_wobble * strength * height);
  const float slant = random.within(most_slant * strength);

  for (int x = 0; x < length; ++x) {
    // The ends stay where they are, or the first and last letters would be cut off.
    const float freedom = std::min(float(std::min(x, length - 1 - x)) / height, 1.0F);
    const float from_x =
        (float(x) - 0.5F - placement.left + sway(x) * freedom) / placement.scale_x - 0.5F;
    const float from_top = middle - (middle + 1 + shift(x)) / placement.scale_y + top(x);
    const float from_bottom = middle + (middle + 1 - shift(x)) / placement.scale_y + bottom(x);
    const float step = (from_bottom - from_top) / (height + 1);
    float* const column = out.column(x - 1) - 1;
    for (int y = 0; y < out.pitch(); ++y) {
      const float from_y = from_top + float(y) * step;
      column[y] = source(from_x + slant * (from_y - middle), from_y);
    }
  }
}

// Blurring and then shifting the levels makes strokes bolder or thinner, and where the shift varies
// from place to place they break or clog.
InputImage with_stroke_noise(const InputImage& in, float strength, Random& random) {
  const float blur = random.between(-most_sharpening, most_blur) * strength - usual_sharpening;
  const float weight = random.within(most_weight * strength);
  const float blotching = random.between(0, most_blotching * strength);
  const float gain = 1 + random.between(0, most_gain * strength);
  const auto blotches = [&] {
    const Noise wave(random, in.height(), blotch_size, blotching);
    std::vector<float> column(in.height());
    for (int y = 0; y < in.height(); ++y) column[y] = weight + wave(y);
    return column;
  };

  InputImage out(in.steps(), in.height());
  std::vector<float> before;
  std::vector<float> after = blotches();
  for (int x = 0; x < in.width(); ++x) {
    if (x % blotch_size == 0) before = std::exchange(after, blotches());
    const float across = float(x % blotch_size) / blotch_size;
    const float* const centre = in.column(x);
    const auto row = [&](int y) {
      return centre[y - in.pitch()] + centre[y] + centre[y + in.pitch()];
    };
    for (int y = 0; y < in.height(); ++y) {
      const float mean = (row(y - 1) + row(y) + row(y + 1)) * (1.0F / window_area);
      const float level = mix(centre[y], mean, blur);
      // Only edges move: plain background stays clean.
      const float shift =
          mix(before[y], after[y], across) * std::min(2 * (background - mean), 1.0F);
      out.column(x)[y] = std::clamp((level + shift) * gain, -1.0F, background);
    }
  }
  return out;
}

// Beyond the edges of a line, Tesseract gives the network noise, and Recto the mean of that noise.
void fill_border(InputImage& image, Random& random) {
  for (int x = -1; x <= image.width(); ++x) {
    const bool whole = x < 0 || x == image.width();
    for (int y = -1; y <= image.height(); y += whole ? 1 : image.height() + 1) {
      image.column(x)[y] = random.within(1);
    }
  }
}

}  // namespace

Distortion::Distortion(Random random, float limit)
    : random_(random),
      strength_(random_.between(0, limit)),
      zoom_(mix(1, random_.between(smallest_zoom, largest_zoom), strength_)),
      stretch_(1 + random_.within(most_stretch * strength_)),
      margins_(random_.chance(0.3F) ? float(random_.below(most_margins)) * limit : 0) {}

int Distortion::steps_for(int width) const {
  return std::max(int(float(width) * zoom_ * stretch_ + margins_) / window, 1);
}

InputImage Distortion::draw(const Strip& line, int steps) const {
  Random random = random_;
  InputImage warped(steps, line.pixels.height());
  const auto width = float(line.pixels.width());
  const float room = std::max(float(warped.width()) - margins_, float(warped.width()) / 2);
  const float scale_x = std::min(room / width, zoom_ * stretch_ * filling_stretch);
  const float slack = float(warped.width()) - width * scale_x;
  const float left = random.between(0, slack);
  warp(line, {left, scale_x, zoom_}, strength_, random, warped);
  InputImage image = with_stroke_noise(warped, strength_, random);
  fill_border(image, random);
  return image;
}

}  // namespace recto::train
