// A model that is being made: where it starts from, what it can spell, and its file.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "train/model/float_weights.hpp"

namespace recto::train {

constexpr std::string_view default_network =
    "[1,36,0,1 Ct3,3,16 Mp3,3 Lfys48 Lfx96 Lrx96 Lfx192 O1c1]";

enum class Precision : uint8_t { int8, float32 };

struct Labels {
  std::vector<int> classes;  // From left to right, without blanks.
  std::string problem;       // Unless this is empty: why there are none, and the remedy.
};

// Any threads may call the const members at once.
class TrainableModel {
 public:
  // `name` is a language, or the path of an int8 or float model or of an lstmtraining checkpoint.
  // A checkpoint takes its characters from the model `companion`, or if that is empty from the one
  // that tesstrain keeps near it. `folders` are from model_folders().
  static TrainableModel from_file(const std::string& name, std::span<const std::string> folders,
                                  const Limits& limits, const std::string& companion = {});
  // From VGSL. All weights are zero, and the only character is the space.
  static TrainableModel from_spec(std::string_view network);

  TrainableModel(TrainableModel&&) noexcept;
  TrainableModel& operator=(TrainableModel&&) noexcept;
  ~TrainableModel();

  // Appends the characters that it takes to spell `text`, and their classes to the softmax. No
  // class ever moves, not even the blank, so labels can be taken line by line as the set grows. A
  // new class starts just below the known character that looks most like it, or else at the mean.
  void add_characters(std::string_view text);
  // In the order that they were added.
  [[nodiscard]] std::vector<std::string> new_characters() const;

  // `text` is in reading order.
  [[nodiscard]] Labels labels(std::string_view text) const;

  [[nodiscard]] const FloatWeights& weights() const;

  // A whole .traineddata file. `weights` has the shape of weights(). Throws Status::bad_model if
  // one of them is not finite.
  [[nodiscard]] std::vector<uint8_t> serialise(const FloatWeights& weights,
                                               Precision precision) const;

 private:
  struct Parts;
  explicit TrainableModel(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace recto::train
