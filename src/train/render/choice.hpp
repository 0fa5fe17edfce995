// Random choices. Compilers evaluate arguments and operands in different orders, so no call or sum
// in this folder draws more than one number, except inside braces.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include "train/learn/random.hpp"

namespace recto::train {

const auto& one_of(const auto& items, Random& random) {
  return items[random.below(uint32_t(std::size(items)))];
}

template <typename Item>
struct Weighted {
  Item item;
  uint32_t weight;
};

// The weights must not all be zero.
template <typename Item>
Item weighted(std::span<const Weighted<Item>> items, Random& random) {
  uint32_t total = 0;
  for (const Weighted<Item>& each : items) total += each.weight;
  uint32_t left = random.below(total);
  auto chosen = items.begin();
  while (left >= chosen->weight) left -= chosen++->weight;
  return chosen->item;
}

template <typename Item>
Item weighted(std::initializer_list<Weighted<Item>> items, Random& random) {
  return weighted<Item>(std::span(items.begin(), items.size()), random);
}

// Low values are likelier than high ones.
inline float skewed(float low, float high, Random& random) {
  const float share = random.between(0, 1);
  return low + (high - low) * share * share;
}

}  // namespace recto::train
