// A network and lines small enough to check by brute force.
#pragma once

#include <vector>

#include "train/learn/random.hpp"
#include "train/learn/sample.hpp"
#include "train/model/float_weights.hpp"

namespace recto::test {

enum class Shape : bool { column_lstm, strided };

// Some of its layers fill part of a panel, and some more than one. Its weights are zero.
train::FloatWeights small_network(Shape shape = {});
// The same with weights so small that no error is clipped.
train::FloatWeights random_network(train::Random random, Shape shape = {});

train::Batch random_batch(int lines, train::Random random);

// The CTC loss in doubles, straight from the definitions.
double plain_loss(const train::FloatWeights& weights, const train::Sample& sample);

}  // namespace recto::test
