// Where a network starts that knows nothing yet.
#pragma once

#include "train/learn/random.hpp"
#include "train/model/real_weights.hpp"

namespace recto::train {

RealWeights random_weights(RealWeights like, Random random);

}  // namespace recto::train
