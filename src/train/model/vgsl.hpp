// Networks in Tesseract's notation, VGSL, as far as Recto can run them.
#pragma once

#include <string>
#include <string_view>

#include "train/model/float_weights.hpp"

namespace recto::train {

constexpr std::string_view default_network =
    "[1,36,0,1 Ct3,3,16 Mp3,3 Lfys48 Lfx96 Lrx96 Lfx192 O1c1]";

// With zero weights, and `classes` outputs whatever the text says. Throws Status::argument.
FloatWeights network_from_spec(std::string_view spec, int classes);

std::string spec_of(const FloatWeights& weights);
std::string spec_of(const FloatLayer& layer);

}  // namespace recto::train
