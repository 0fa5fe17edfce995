// Writes tiny .traineddata files, so that tests need no installed model.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace recto::test {

struct ModelRecipe {
  // One for each code point. They get the ids from 3 up.
  std::string characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,-'()|/";
  // A sequence for each character, of codes from 1 up. If empty, they are numbered.
  std::vector<std::vector<int>> codes{};
  std::vector<std::string> words{};
  std::vector<std::string> numbers{};      // A space is any digit.
  std::vector<std::string> punctuation{};  // A space is the word.
  std::string config{};

  bool floats = false;
  bool embedded = false;  // The character set and the recoder lie inside the network's component.
  std::string first_line_layer = "LSTM";
};

// The weights mean nothing. Each matrix counts up from -5 to 5 and again, with scales of 0.01.
std::vector<uint8_t> build_model_file(const ModelRecipe& recipe);

inline Model build_model(const ModelRecipe& recipe) {
  return parse_model(build_model_file(recipe), "tiny.traineddata");
}

}  // namespace recto::test
