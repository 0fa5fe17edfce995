// Writes the binary parts of a .traineddata file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/container.hpp"
#include "train/model/trainable_model.hpp"

namespace recto::train {

// Tesseract seeds the noise around a line's edges from the second.
struct Iterations {
  uint32_t training = 0;
  uint32_t sample = 0;
};

std::vector<uint8_t> network_component(const FloatWeights& weights, Precision precision,
                                       Iterations iterations);

std::vector<uint8_t> container_of(const ModelParts& components);

}  // namespace recto::train
