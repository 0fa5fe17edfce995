// The file from which an interrupted run goes on. docs/training.md describes its format.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "train/learn/schedule.hpp"
#include "train/learn/state.hpp"

namespace recto::train {

// What must be the same for a run to go on from a checkpoint.
struct RunIdentity {
  uint32_t start_checksum = 0;
  uint32_t lines_checksum = 0;
  uint64_t seed = 0;
  uint32_t epochs = 0;  // As asked for: 0 leaves it open.
  LearningRate rate{};
  float distortion = 1;
};

uint32_t checksum_of(const FloatWeights& weights);

std::vector<uint8_t> checkpoint_of(const RunIdentity& run, const State& state);

// The matrices have the sizes of those of `like`. Throws, naming the file `name`, if the bytes are
// damaged or are from another run.
State parse_checkpoint(std::span<const uint8_t> bytes, const std::string& name,
                       const RunIdentity& run, const FloatWeights& like);

}  // namespace recto::train
