// Lays transparent pixels over a ground, and finds the ground on which they can be read.
#pragma once

#include <cstdint>
#include <vector>

namespace recto {

class Compositor {
 public:
  static constexpr uint8_t white = 255;

  explicit Compositor(uint8_t ground = white) : ground_(ground) {}

  // `row` has three colours and alpha for each pixel. So has the result, whose alpha means nothing.
  // It lasts until the next call.
  const uint8_t* compose(const uint8_t* row, int width);

  // For the rows so far: white, unless light strokes would vanish on it. Then black, or grey if
  // there are dark strokes too.
  [[nodiscard]] uint8_t best_ground() const;

 private:
  void count_strokes(const uint8_t* row, int width);

  uint8_t ground_;
  std::vector<uint8_t> composed_;
  int64_t light_strokes_ = 0;
  int64_t dark_strokes_ = 0;
};

}  // namespace recto
