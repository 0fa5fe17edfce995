// Networks in Tesseract's notation, VGSL, as far as Recto can run them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "train/model/float_weights.hpp"

namespace recto::train {

// With zero weights, and `classes` outputs whatever the text says. Throws Status::argument.
FloatWeights network_from_spec(std::string_view spec, int classes);

std::string spec_of(const FloatWeights& weights);
std::string lstm_spec(const RealLstm& lstm, bool summary);

}  // namespace recto::train
