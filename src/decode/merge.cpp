#include "decode/merge.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace recto {
namespace {

using Words = std::span<const ReadWord>;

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

// Calls `visit` with the words that each reading has between two gaps that all readings share.
template <typename Visit>
void for_each_span(std::vector<Words> rest, Visit visit) {
  std::vector<Words> span(rest.size());
  for (const ReadWord* reach = nullptr;;) {
    size_t first = rest.size();
    for (size_t i = 0; i < rest.size(); ++i) {
      if (rest[i].empty()) continue;
      if (first == rest.size() || inner_left(rest[i][0]) < inner_left(rest[first][0])) first = i;
    }
    if (reach != nullptr && (first == rest.size() || !overlaps(*reach, rest[first][0]))) {
      visit(std::span<const Words>(span));
      std::ranges::fill(span, Words{});
      reach = nullptr;
    }
    if (first == rest.size()) return;
    const ReadWord& word = rest[first][0];
    if (reach == nullptr || word.right() > reach->right()) reach = &word;
    span[first] = {span[first].empty() ? &word : span[first].data(), span[first].size() + 1};
    rest[first] = rest[first].subspan(1);
  }
}

int64_t doubt(Words words) {
  if (words.empty()) return 2000;
  int64_t total = 0;
  for (const ReadWord& word : words) {
    total += word.cost + (word.in_dictionary ? 0 : 300 + 100 * int64_t(word.characters.size()));
  }
  return total;
}

Reading best_spans(std::vector<Words> readings) {
  Reading result;
  for_each_span(std::move(readings), [&](std::span<const Words> span) {
    const Words best = *std::ranges::min_element(span, {}, doubt);
    result.insert(result.end(), best.begin(), best.end());
  });
  return result;
}

}  // namespace

bool is_settled(const Reading& reading) {
  return !reading.empty() && std::ranges::all_of(reading, [](const ReadWord& word) {
    return word.confidence >= (word.in_dictionary ? 85'000 : 90'000);
  });
}

Reading merged(Reading first, const Reading& second) { return best_spans({first, second}); }

Reading voted(std::span<const Reading> readings) {
  return best_spans({readings.begin(), readings.end()});
}

}  // namespace recto
