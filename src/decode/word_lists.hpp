// The words that the search prefers beyond a model's dictionaries: the common words of its
// language, and the user's words and patterns.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "decode/alphabet.hpp"

namespace recto {

// `name` is the letter after the backslash in a pattern.
bool is_of_class(CharacterKind kind, char name);

// Words and patterns, each with a cost of its own.
class EntryTrie {
 public:
  static constexpr uint32_t root = 0;

  // A character id, or minus the letter that names a class in a pattern.
  struct Element {
    int label = 0;
    bool repeats = false;
    bool operator==(const Element&) const = default;
  };
  using Entry = std::vector<Element>;

  // Skips an empty entry. Of two costs for one entry, the lower holds.
  void add(const Entry& entry, int cost);

  [[nodiscard]] bool empty() const { return nodes_.size() == 1; }

  // Calls `visit(node, cost)` for each node that the character leads to, with the cost of the
  // entry that ends there, if one does.
  template <typename Visit>
  void follow(uint32_t node, int id, CharacterKind kind, Visit visit) const {
    if (nodes_[node].element.repeats && matches(nodes_[node].element, id, kind)) {
      visit(node, nodes_[node].cost);
    }
    for (uint32_t next = nodes_[node].first_child; next != root; next = nodes_[next].sibling) {
      if (matches(nodes_[next].element, id, kind)) visit(next, nodes_[next].cost);
    }
  }

 private:
  struct Node {
    Element element;
    uint32_t first_child = root;
    uint32_t sibling = root;
    std::optional<int> cost{};
  };

  static bool matches(Element element, int id, CharacterKind kind) {
    return element.label >= 0 ? element.label == id : is_of_class(kind, char(-element.label));
  }

  std::vector<Node> nodes_{1};
};

EntryTrie common_words(const LanguageProfile& language, const Alphabet& alphabet);

// Skips what the alphabet cannot spell. Throws Status::argument for a malformed pattern.
EntryTrie user_entries(std::span<const UserList> lists, const Alphabet& alphabet);

// A warning for each entry that none of the alphabets can spell. After the first few of a list,
// one warning counts the rest.
std::vector<ErrorParts> skipped_entries(std::span<const UserList> lists,
                                        std::span<const Alphabet* const> alphabets);

}  // namespace recto
