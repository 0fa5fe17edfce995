// The last layer: from features to the few likely classes and their logarithms, in fixed point.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/aligned.hpp"
#include "kernels/panels.hpp"
#include "network/scores.hpp"

namespace recto {

struct Softmax {
  Panels panels;
  int classes;
  int null_class;
  bool tells_styles;
};

// Takes the outputs of the layer before as they come, so that they are never stored. Gathers
// timesteps until they make a full product, however few lines there are.
class SoftmaxQueue {
 public:
  // `allowed` has a flag for each class, or is empty to allow all.
  SoftmaxQueue(const Softmax& softmax, std::span<const uint8_t> allowed,
               const NetworkKernels& kernels);

  // `step` is filled in by the next flush() at the latest.
  void push(const uint8_t* features, Step& step);
  void flush();

 private:
  [[nodiscard]] Step rank(int16_t* logits);

  const Softmax& softmax_;
  const NetworkKernels& kernels_;
  std::vector<uint16_t> banned_;
  int depth_;
  int width_;  // The outputs, padded.
  AlignedVector<uint8_t> features_;
  AlignedVector<int16_t> logits_;
  std::vector<uint16_t> near_;
  std::vector<Step*> waiting_;
};

}  // namespace recto
