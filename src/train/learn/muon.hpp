// Muon, after Keller Jordan and others (2024): a matrix moves along its momentum, with all of the
// momentum's singular values set to about 1. Weak directions then learn as fast as strong ones.
#pragma once

#include "train/learn/parameters.hpp"

namespace recto::train {

// Updates the weights of a matrix, but not its biases. `arrays` start at the first of all weights.
void muon(const FloatKernels& kernels, const PackedMatrix& matrix, const AdamStep& step,
          const AdamArrays& arrays);

}  // namespace recto::train
