// The inside of a .traineddata file, for loading a model and for training, which writes one.
#pragma once

#include "base/byte_reader.hpp"
#include "model/model.hpp"

namespace recto {

// Flags of the whole network, of one of its nodes, and of a matrix.
constexpr uint32_t network_is_integer = 1;
constexpr uint32_t network_has_recoder = 64;
constexpr uint32_t node_has_learning_rates = 64;
constexpr uint32_t node_uses_adam = 128;
constexpr uint8_t matrix_is_integer = 1;
constexpr uint8_t matrix_uses_adam = 4;
constexpr uint8_t matrix_has_doubles = 128;

// Starts the fields of each node that only Recto has.
constexpr uint32_t own_node_version = 1;

// Empty where the file lacks one.
struct ModelParts {
  std::span<const uint8_t> config;
  std::span<const uint8_t> network;
  std::span<const uint8_t> punctuation;
  std::span<const uint8_t> words;
  std::span<const uint8_t> numbers;
  std::span<const uint8_t> charset;
  std::span<const uint8_t> recoder;
  std::span<const uint8_t> version;
};

ModelParts find_components(std::span<const uint8_t> file);

// With what it takes to write the model out again.
struct ParsedModel {
  Model::Contents contents;
  std::string_view charset_text;
  uint32_t training_iteration = 0;
  uint32_t sample_iteration = 0;
};

// The result points into the components. Errors have no file or remedy yet.
ParsedModel parse_components(const ModelParts& components);

// Turns the file's tree of nodes into a list of layers, or throws Status::unsupported if they are
// not of layer_types. The null class comes later in the file, and is left at 0.
Weights read_network(ByteReader& reader);

// `training` says that the optimiser's state follows the weights, as it does in a checkpoint.
Matrix read_matrix(ByteReader& reader, bool training);

constexpr int largest_weight = 127;

// Rounds the row to integers of at most `top`, the same on every machine, and returns its scale.
// `weights` starts as zeros.
double quantise(std::span<const double> row, int8_t* weights, int top = largest_weight);

// The weights, as exactly as the file has them.
std::vector<float> float_values(const Matrix& matrix);

}  // namespace recto
