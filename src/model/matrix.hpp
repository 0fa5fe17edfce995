// One weight matrix of a model file.
#pragma once

#include <cstdint>
#include <vector>

#include "base/byte_reader.hpp"
#include "model/weights.hpp"

namespace recto {

// `training` says that the optimiser's state follows the weights, as it does in a checkpoint.
Matrix read_matrix(ByteReader& reader, bool training);

// Rounds the row to 8 bits, the same on every machine, and returns its scale. `weights` starts as
// zeros.
double quantise(std::span<const double> row, int8_t* weights);

// The weights, as exactly as the file has them.
std::vector<float> float_values(const Matrix& matrix);

}  // namespace recto
