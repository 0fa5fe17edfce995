// A model in training: its first weights, its growing character set, and the rest of its file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "model/search.hpp"
#include "train/model/characters.hpp"
#include "train/model/model_file.hpp"
#include "train/model/vgsl.hpp"

namespace recto::train {

// Any threads may call the const members at once.
class TrainableModel {
 public:
  // `name` is a language, or the path of an int8 or float model or of an lstmtraining checkpoint.
  // A checkpoint takes its characters from the model `companion`, or if that is empty from the one
  // that tesstrain keeps near it.
  static TrainableModel from_file(const std::string& name, const ModelFolders& folders,
                                  const std::string& companion = {});
  // From VGSL. All weights are zero, and the only character is the space.
  static TrainableModel from_spec(std::string_view network, std::string_view language = {});

  // Appends the characters that it takes to spell `text`, and their classes to the softmax. No
  // class ever moves, not even the blank, so labels can be taken line by line as the set grows. A
  // new class starts just below the known character that looks most like it, or else at the mean.
  void add_characters(std::string_view text);
  // In the order that they were added.
  [[nodiscard]] std::vector<std::string> new_characters() const { return characters_.added(); }

  // The classes from left to right, without blanks, of a text in reading order. Throws
  // Status::argument if the model cannot spell it.
  [[nodiscard]] std::vector<int> labels(std::string_view text) const {
    return characters_.labels(text);
  }

  [[nodiscard]] const FloatWeights& weights() const { return weights_; }

  // A whole .traineddata file. `weights` has the shape of weights(). Throws Status::bad_model if
  // one of them is not finite.
  [[nodiscard]] std::vector<uint8_t> serialise(const FloatWeights& weights,
                                               Precision precision) const;

 private:
  TrainableModel(Characters characters, FloatWeights weights);

  [[nodiscard]] FloatMatrix& softmax() { return weights_.layers.back().matrices[0]; }
  [[nodiscard]] std::vector<float> first_row_for(char32_t code);

  Characters characters_;
  FloatWeights weights_;
  int first_new_class_;
  std::vector<float> mean_row_;  // Of the softmax, before any row was added.
  Iterations iterations_;
  std::string config_;
  std::string version_;
  FileBytes inherited_file_;
  ModelParts inherited_;  // In that file. The new model keeps its dictionaries.
};

}  // namespace recto::train
