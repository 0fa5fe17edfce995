// A network and lines small enough to check by brute force.
#pragma once

#include <vector>

#include "train/learn/random.hpp"
#include "train/learn/sample.hpp"
#include "train/model/real_weights.hpp"

namespace recto::test {

// Some of its layers fill part of a panel, and some more than one. Its weights are zero.
train::RealWeights small_network();
// The same with weights so small that no error is clipped.
train::RealWeights random_network(train::Random random);

train::Batch random_batch(int lines, train::Random random);

// The CTC loss in doubles, straight from the definitions.
double plain_loss(const train::RealWeights& weights, const train::Sample& sample);

}  // namespace recto::test
