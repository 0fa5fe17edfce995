// One weight matrix of a model file.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "base/byte_reader.hpp"
#include "model/weights.hpp"

namespace recto {

struct QuantisedMatrix {
  std::vector<int8_t> weights;
  std::span<const uint8_t> source;  // Its floats or doubles, in the file.
};

// Holds the matrices of a float model once they are quantised. Those of an integer model stay in
// the file.
using MatrixStore = std::deque<QuantisedMatrix>;

// `training` says that the optimiser's state follows the weights, as it does in a checkpoint.
Matrix read_matrix(ByteReader& reader, bool training, MatrixStore& store);

// Rounds the row to 8 bits, the same on every machine, and returns its scale. `weights` starts as
// zeros.
double quantise(std::span<const double> row, int8_t* weights);

// The weights of a matrix that read_matrix() gave, as exactly as its file has them.
std::vector<float> real_values(const Matrix& matrix, const MatrixStore& store);

}  // namespace recto
