// The network of a model file: a tree of layers, and a few facts about it.
#pragma once

#include "base/byte_reader.hpp"
#include "model/matrix.hpp"
#include "model/weights.hpp"

namespace recto {

// Reads the tree. Throws Status::unsupported if it is not of the shape that Weights describes.
// The null class comes later in the file, and is left at 0.
Weights read_layers(ByteReader& reader, MatrixStore& store);

}  // namespace recto
