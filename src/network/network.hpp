// Line strips to class scores, many lines at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "kernels/kernels.hpp"
#include "model/weights.hpp"
#include "network/scores.hpp"
#include "network/strip.hpp"

namespace recto {

// One for every three columns. Throws unless the strip has the model's `height`, or no step.
int steps_of(const Strip& strip, int height);

// Immutable, so threads may share it. It keeps no reference to the arguments that made it.
class Network {
 public:
  Network(const Weights& weights, const Kernels& kernels);

  [[nodiscard]] int height() const { return height_; }

  // One call is one thread's batch. Each strip gets a step for every three of its columns, and its
  // scores depend on neither the other strips nor the instruction set. `allowed_classes` has a
  // flag for each class, or is empty to allow all. Twelve or more lines of like width are fastest.
  [[nodiscard]] std::vector<LineScores> score(std::span<const Strip> strips,
                                              std::span<const uint8_t> allowed_classes,
                                              const Deadline& deadline) const;

 private:
  struct Layers;

  int height_;
  std::shared_ptr<const Layers> layers_;
};

}  // namespace recto
