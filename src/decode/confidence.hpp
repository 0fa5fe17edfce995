// The probability that a word of the built-in model is right.
#pragma once

#include <vector>

#include "decode/calibration.hpp"
#include "decode/reading.hpp"

namespace recto {

// For each word, in 1/1024ths.
std::vector<WordFeatures> word_features(const Reading& line);

// Replaces the confidences of the words and of their characters.
void calibrate(Reading& line, const WordFeatures& weights);

}  // namespace recto
