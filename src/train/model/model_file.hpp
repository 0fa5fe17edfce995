// Writes the binary parts of a .traineddata file.
#pragma once

#include <cstdint>
#include <vector>

#include "model/file_format.hpp"
#include "train/model/float_weights.hpp"

namespace recto::train {

enum class Precision : uint8_t { int8, float32 };

// lstmtraining's counters. Tesseract seeds the noise around a line's edges from `sample`.
struct Iterations {
  uint32_t training = 0;
  uint32_t sample = 0;
};

std::vector<uint8_t> network_component(const FloatWeights& weights, Precision precision,
                                       Iterations iterations);

std::vector<uint8_t> container_of(const ModelParts& components);

}  // namespace recto::train
