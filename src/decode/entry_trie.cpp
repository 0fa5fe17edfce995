#include "decode/entry_trie.hpp"

#include <algorithm>

namespace recto {

void EntryTrie::add(const Entry& entry, int cost) {
  if (entry.empty() || std::ranges::count(entry, Variant::none, &Element::label) > 0) return;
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

bool EntryTrie::is_of_class(Shape shape, char name) {
  switch (name) {
    case 'c':
      return is_letter(shape);
    case 'd':
      return shape == Shape::digit;
    case 'n':
      return is_letter(shape) || shape == Shape::digit;
    case 'a':
      return shape == Shape::lower;
    case 'A':
      return shape == Shape::upper;
    default:
      return is_punctuation(shape);
  }
}

EntryTrie::Entry spell(std::string_view text, const Speller& speller) {
  EntryTrie::Entry entry;
  while (!text.empty()) entry.push_back({.label = speller.take(text)});
  return entry;
}

EntryTrie::Entry as_printed(EntryTrie::Entry entry, const Alphabet& alphabet) {
  const auto right_to_left = [&](EntryTrie::Element element) {
    return element.label >= 0 && alphabet[element.label].bidi == Bidi::right_to_left;
  };
  if (std::ranges::any_of(entry, right_to_left)) std::ranges::reverse(entry);
  return entry;
}

}  // namespace recto
