// The first weights of a network that is trained from scratch.
#pragma once

#include "train/learn/random.hpp"
#include "train/model/float_weights.hpp"

namespace recto::train {

FloatWeights random_weights(FloatWeights like, Random random);

}  // namespace recto::train
