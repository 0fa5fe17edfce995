// The network in floating point, written as plainly as possible, to judge the real one by.
#pragma once

#include <vector>

#include "model/weights.hpp"
#include "network/strip.hpp"

namespace recto::test {

using Vector = std::vector<float>;

// The natural logarithm of each class's probability, for each timestep.
std::vector<Vector> reference_scores(const Weights& weights, const Strip& strip);

}  // namespace recto::test
