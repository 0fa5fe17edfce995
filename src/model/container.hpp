// The table of contents of a .traineddata file.
#pragma once

#include <cstdint>
#include <span>

namespace recto {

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

}  // namespace recto
