#include "decode/entry_trie.hpp"

#include <algorithm>

namespace recto {

void EntryTrie::add(const Entry& entry, int cost) {
  if (entry.empty()) return;
  uint32_t node = root;
  for (const Element& element : entry) {
    uint32_t next = nodes_[node].first_child;
    while (next != root && nodes_[next].element != element) next = nodes_[next].sibling;
    if (next == root) {
      next = uint32_t(nodes_.size());
      nodes_.push_back({.element = element, .sibling = nodes_[node].first_child});
      nodes_[node].first_child = next;
    }
    node = next;
  }
  nodes_[node].cost = std::min(cost, nodes_[node].cost.value_or(cost));
}

bool is_of_class(CharacterKind kind, char name) {
  switch (name) {
    case 'c':
      return is_letter(kind);
    case 'd':
      return kind == CharacterKind::digit;
    case 'n':
      return is_letter(kind) || kind == CharacterKind::digit;
    case 'a':
      return kind == CharacterKind::lower;
    case 'A':
      return kind == CharacterKind::upper;
    default:
      return is_punctuation(kind);
  }
}

}  // namespace recto
