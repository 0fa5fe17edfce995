#include "model/recoder.hpp"

#include <bit>

namespace recto {
namespace {

constexpr uint32_t longest_sequence = 9;

[[noreturn]] void mismatch() {
  throw Error(Status::bad_model, "the character set does not belong to the network");
}

}  // namespace

Recoder Recoder::identity(int characters, int classes) {
  if (characters > classes) mismatch();
  Recoder recoder;
  for (int id = 0; id < characters; ++id) {
    recoder.codes_.push_back(uint16_t(id));
    recoder.starts_.push_back(uint32_t(id) + 1);
  }
  recoder.build_trie();
  return recoder;
}

Recoder Recoder::parse(ByteReader& reader, int characters, int classes) {
  if (reader.u32() != uint32_t(characters)) mismatch();
  Recoder recoder;
  for (int id = 0; id < characters; ++id) {
    reader.u8();  // A flag that only training uses.
    const uint32_t length = reader.u32();
    if (length > longest_sequence) mismatch();
    for (uint32_t i = 0; i < length; ++i) {
      const uint32_t code = reader.u32();
      if (code >= uint32_t(classes)) mismatch();
      recoder.codes_.push_back(uint16_t(code));
    }
    recoder.starts_.push_back(uint32_t(recoder.codes_.size()));
  }
  recoder.build_trie();
  return recoder;
}

void Recoder::build_trie() {
  links_.resize(std::bit_ceil(codes_.size() * 3 / 2 + 2));
  nodes_.reserve(codes_.size() + 1);
  nodes_.emplace_back();
  for (int id = 0; size_t(id) + 1 < starts_.size(); ++id) {
    int node = root;
    for (const uint16_t code : codes_of(id)) {
      Link& link = links_[slot_of(node, code)];
      if (link.child == none) {
        link = {.parent = node, .code = code, .child = int(nodes_.size())};
        nodes_[node].continues = true;
        nodes_.emplace_back();
      }
      node = link.child;
    }
    if (node != root) nodes_[node].character = id;
  }
}

}  // namespace recto
