// The user's words and patterns, in one trie.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "decode/alphabet.hpp"
#include "decode/options.hpp"

namespace recto {

class UserEntries {
 public:
  static constexpr uint32_t root = 0;

  // A character id, or minus the letter that names a class in a pattern.
  struct Element {
    int label = 0;
    bool repeats = false;
    bool operator==(const Element&) const = default;
  };

  // Throws Status::argument for a malformed pattern.
  UserEntries(const Alphabet& alphabet, const DecodeOptions& options);

  [[nodiscard]] bool empty() const { return nodes_.size() == 1; }

  // Calls `visit(node, ends_entry)` for each node that the character leads to.
  template <typename Visit>
  void follow(uint32_t node, int id, Shape shape, Visit visit) const {
    if (nodes_[node].element.repeats && matches(nodes_[node].element, id, shape)) {
      visit(node, nodes_[node].ends_entry);
    }
    for (uint32_t next = nodes_[node].first_child; next != root; next = nodes_[next].sibling) {
      if (matches(nodes_[next].element, id, shape)) visit(next, nodes_[next].ends_entry);
    }
  }

 private:
  struct Node {
    Element element;
    uint32_t first_child = root;
    uint32_t sibling = root;
    bool ends_entry = false;
  };

  static bool matches(Element element, int id, Shape shape);
  void add(std::span<const Element> entry);

  std::vector<Node> nodes_{1};
};

}  // namespace recto
