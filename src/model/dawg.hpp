// A dictionary: a graph whose edges are labelled with character ids.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/byte_reader.hpp"

namespace recto {

// Reads the edges where they lie in the model file. They are not checked at load, so a damaged
// graph gives wrong answers, but never reads outside itself.
class Dawg {
 public:
  static constexpr uint32_t root = 0;
  static constexpr uint32_t dead_end = UINT32_MAX;  // A node without edges.

  struct Edge {
    uint32_t target;
    bool ends_word;
  };

  Dawg() = default;  // Holds no word.
  Dawg(ByteReader& reader, int characters);

  [[nodiscard]] bool empty() const { return edges_.empty(); }
  [[nodiscard]] std::optional<Edge> follow(uint32_t node, int label) const;
  [[nodiscard]] bool contains(std::span<const int> word) const;

 private:
  [[nodiscard]] uint64_t edge_at(size_t index) const;

  std::span<const uint8_t> edges_;
  int label_bits_ = 0;
  size_t root_edges_ = 0;
  size_t widest_node_ = 0;
};

struct Dictionaries {
  Dawg words;        // Case is not folded, and right-to-left words are stored as printed.
  Dawg numbers;      // Label 0 is any digit.
  Dawg punctuation;  // Label 0 is the place of a word or a number.
};

}  // namespace recto
