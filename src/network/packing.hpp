// Puts the weights of a layer in the order in which the kernels read them.
#pragma once

#include <vector>

#include "kernels/panels.hpp"
#include "model/weights.hpp"

namespace recto {

// What the bytes of a layer's input stand for: see network_kernels.hpp.
enum class Inputs : bool { centred, rectified };

Inputs inputs_of(const Weights& weights, size_t layer);

// For each sixteen outputs, a panel of each of the layer's matrices. `with_runs` is
// NetworkKernels::needs_runs.
Panels pack_panels(const Layer& layer, Inputs inputs, bool with_runs);

// For a 3 x 3 convolution of grey pixels.
std::vector<Filter> pack_filters(const Matrix& matrix);

}  // namespace recto
