// The lines of a run: read, checked, normalised, and split into training and validation sets.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "train/learn/line_store.hpp"
#include "train/model/trainable_model.hpp"
#include "train/truth/truth.hpp"

namespace recto::train {

// Backpropagation needs some 40 KiB for each step of a batch, so no batch or line has more.
constexpr int most_steps = 5000;

struct Sources {
  std::vector<std::string> training;
  std::vector<std::string> validation;  // If empty, some training lines are held out.
};

// With under ten lines none is held out, and the training lines serve.
enum class ValidationSource : uint8_t { given, held_out, training };

struct Dataset {
  std::vector<StoredLine> training;
  std::vector<StoredLine> validation;
  ValidationSource validation_source = ValidationSource::given;
  size_t leaked = 0;      // Validation lines that are also among the training lines.
  uint32_t checksum = 0;  // Of the pixels and texts as they were read.
  // The model's new characters: those that a training line has, and the rest.
  std::vector<std::string> trained_characters{};
  std::vector<std::string> untrained_characters{};
};

// What the network is given when the image is read as a raw line.
Strip strip_of(const Plane& pixels, int height);

// Adds the characters of the training lines to `trainable`. Throws if a source has no usable line.
Dataset load_dataset(const Sources& sources, TrainableModel& trainable, LineStore& store,
                     const std::function<void()>& before_line, const OnProblem& on_problem);

}  // namespace recto::train
