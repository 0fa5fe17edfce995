// The network's classes, or codes, are not characters: a character is a sequence of one to nine.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/byte_reader.hpp"

namespace recto {

// The sequences as a trie. They are not prefix-free: a node may be a character and lead to others.
class Recoder {
 public:
  static constexpr int root = 0;
  static constexpr int none = -1;

  // Each character is the one code equal to its id.
  static Recoder identity(int characters, int classes);
  static Recoder parse(ByteReader& reader, int characters, int classes);

  [[nodiscard]] std::span<const uint16_t> codes_of(int character) const {
    return std::span(codes_).subspan(starts_[character],
                                     starts_[character + 1] - starts_[character]);
  }

  // The node that `code` leads to, or `none`.
  [[nodiscard]] int child(int node, int code) const { return links_[slot_of(node, code)].child; }
  // The character whose sequence ends at `node`, or `none`.
  [[nodiscard]] int character_at(int node) const { return nodes_[node].character; }
  [[nodiscard]] bool continues(int node) const { return nodes_[node].continues; }

 private:
  struct Node {
    int character = none;
    bool continues = false;
  };
  struct Link {
    int parent = none;
    int code = 0;
    int child = none;
  };

  void build_trie();
  [[nodiscard]] size_t slot_of(int node, int code) const;

  std::vector<uint16_t> codes_;
  std::vector<uint32_t> starts_{0};
  std::vector<Node> nodes_;
  std::vector<Link> links_;  // An open-addressed hash table, never full.
};

inline size_t Recoder::slot_of(int node, int code) const {
  const size_t mask = links_.size() - 1;
  size_t slot = ((uint32_t(node) * 1021U + uint32_t(code)) * 0x9E3779B1U >> 8) & mask;
  while (links_[slot].parent != none &&
         (links_[slot].parent != node || links_[slot].code != code)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

}  // namespace recto
