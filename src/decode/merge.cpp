#include "decode/merge.hpp"

#include <algorithm>

#include "decode/costs.hpp"
#include "decode/spans.hpp"

namespace recto {

bool is_settled(const Reading& reading) {
  return !reading.empty() && std::ranges::all_of(reading, [](const ReadWord& word) {
    return word.confidence >= (word.in_dictionary ? 85'000 : 90'000);
  });
}

Reading merged(const Reading& first, const Reading& second) {
  Reading result;
  for_each_span({first, second}, [&](std::span<const Words> span) {
    const Words best = span[doubt(span[1]) + cost::m_first < doubt(span[0]) ? 1 : 0];
    result.insert(result.end(), best.begin(), best.end());
  });
  return result;
}

}  // namespace recto
