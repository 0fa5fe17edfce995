// Lines up several readings of one line.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "decode/reading.hpp"

namespace recto {

using Words = std::span<const ReadWord>;

// Calls `visit` from left to right with the words that each reading has between two gaps that all
// of them share. Some may have none there.
void for_each_span(std::vector<Words> readings,
                   const std::function<void(std::span<const Words>)>& visit);

// Lower for the reading of a span that is more likely to be right. In the units of ReadWord::cost.
int64_t span_cost(Words words);

}  // namespace recto
