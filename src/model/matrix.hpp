// One weight matrix of a model file.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "base/byte_reader.hpp"
#include "model/weights.hpp"

namespace recto {

// Holds the matrices of a float model once they are quantised. Those of an integer model stay in
// the file.
using MatrixStore = std::deque<std::vector<int8_t>>;

// `training` says that the optimiser's state follows the weights, as it does in a checkpoint.
Matrix read_matrix(ByteReader& reader, bool training, MatrixStore& store);

}  // namespace recto
