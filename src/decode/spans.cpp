#include "decode/spans.hpp"

#include <algorithm>

namespace recto {
namespace {

// A word's box reaches half-way to its neighbours, or to the end of the strip. The middles of its
// outer characters say more surely what it covers.
int inner_left(const ReadWord& word) {
  return (word.characters.front().left + word.characters.front().right) / 2;
}
int inner_right(const ReadWord& word) {
  return (word.characters.back().left + word.characters.back().right) / 2;
}
bool overlaps(const ReadWord& earlier, const ReadWord& later) {
  return inner_left(later) < earlier.right() || later.left() < inner_right(earlier);
}

}  // namespace

void for_each_span(std::vector<Words> readings,
                   const std::function<void(std::span<const Words>)>& visit) {
  std::vector<Words> span(readings.size());
  for (const ReadWord* reach = nullptr;;) {
    size_t first = readings.size();
    for (size_t i = 0; i < readings.size(); ++i) {
      if (readings[i].empty()) continue;
      if (first == readings.size() || inner_left(readings[i][0]) < inner_left(readings[first][0]))
        first = i;
    }
    if (reach != nullptr && (first == readings.size() || !overlaps(*reach, readings[first][0]))) {
      visit(span);
      std::ranges::fill(span, Words{});
      reach = nullptr;
    }
    if (first == readings.size()) return;
    const ReadWord& word = readings[first][0];
    if (reach == nullptr || word.right() > reach->right()) reach = &word;
    span[first] = {span[first].empty() ? &word : span[first].data(), span[first].size() + 1};
    readings[first] = readings[first].subspan(1);
  }
}

int64_t span_cost(Words words) {
  constexpr int cost_if_empty = 2000;  // So that a speck loses to a blank, and a fair word wins.
  constexpr int prior_percent = 40;
  if (words.empty()) return cost_if_empty;
  int64_t total = 0;
  for (const ReadWord& word : words) {
    total += word.cost + int64_t{word.prior_cost} * prior_percent / 100;
  }
  return total;
}

}  // namespace recto
