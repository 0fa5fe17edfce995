#include "model/dawg.hpp"

#include <algorithm>
#include <bit>

namespace recto {
namespace {

constexpr uint16_t magic = 42;
constexpr size_t edge_bytes = 8;

// Above an edge's label lie these flags, and above them the index of its target.
constexpr uint64_t last_of_node = 1;
constexpr uint64_t ends_word = 4;
constexpr int flag_bits = 3;

}  // namespace

Dawg::Dawg(ByteReader& reader, int characters) {
  if (reader.u16() != magic) throw Error(Status::bad_model, "a dictionary is malformed");
  // Fine-tuning may add characters and keep the dictionary, which then has the smaller alphabet.
  const uint32_t alphabet = reader.u32();
  if (alphabet == 0 || alphabet > uint32_t(characters)) {
    throw Error(Status::bad_model, "a dictionary does not belong to the character set");
  }
  label_bits_ = int(std::bit_width(alphabet));
  edges_ = reader.take(uint64_t{reader.u32()} * edge_bytes);
  widest_node_ = std::min(size_t{alphabet}, edges_.size() / edge_bytes);
  while (root_edges_ < widest_node_) {
    if ((edge_at(root_edges_++) >> label_bits_ & last_of_node) != 0) break;
  }
}

uint64_t Dawg::edge_at(size_t index) const {
  return load_little_endian<uint64_t>(&edges_[index * edge_bytes]);
}

std::optional<Dawg::Edge> Dawg::follow(uint32_t node, int label) const {
  const size_t count = edges_.size() / edge_bytes;
  if (node >= count) return std::nullopt;
  const uint64_t label_mask = (uint64_t{1} << label_bits_) - 1;

  size_t index = node;
  size_t end = std::min(count, index + widest_node_);
  if (node == root) {  // Only the root is sorted.
    for (size_t above = root_edges_; index < above;) {
      const size_t middle = (index + above) / 2;
      if ((edge_at(middle) & label_mask) < uint64_t(label)) {
        index = middle + 1;
      } else {
        above = middle;
      }
    }
    end = std::min(index + 1, root_edges_);
  }
  for (; index < end; ++index) {
    const uint64_t edge = edge_at(index);
    const uint64_t flags = edge >> label_bits_;
    if ((edge & label_mask) == uint64_t(label)) {
      const uint64_t target = flags >> flag_bits;
      return Edge{.target = target == 0 || target >= count ? dead_end : uint32_t(target),
                  .ends_word = (flags & ends_word) != 0};
    }
    if ((flags & last_of_node) != 0) break;
  }
  return std::nullopt;
}

bool Dawg::contains(std::span<const int> word) const {
  Edge edge{.target = root, .ends_word = false};
  for (const int label : word) {
    const auto next = follow(edge.target, label);
    if (!next) return false;
    edge = *next;
  }
  return edge.ends_word;
}

}  // namespace recto
