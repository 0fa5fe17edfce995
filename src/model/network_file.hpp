// Reads the network component of a model file, which is a tree of nodes, as a list of layers.
#pragma once

#include "base/byte_reader.hpp"
#include "model/weights.hpp"

namespace recto {

// Throws Status::unsupported unless the nodes make up layers of layer_types. The null class comes
// later in the file, and is left at 0.
Weights read_network(ByteReader& reader);

}  // namespace recto
