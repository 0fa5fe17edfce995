// What the recogniser's confidence says about a line or a page.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/attempt.hpp"

namespace recto {

constexpr int percent = 1000;  // Of a confidence.

struct Tally {
  int64_t characters = 0;
  int64_t confidence = 0;    // Summed over the characters, each with its word's.
  int64_t sure_letters = 0;  // In words of three or more that read well. Noise has few.

  void add(const Reading& reading);
  [[nodiscard]] int mean() const { return characters == 0 ? 0 : int(confidence / characters); }
};

Tally tally_of(std::span<const Reading> readings);

// Empties the readings of lines that are pictures or noise. Returns the lines among them that are
// shaped like text all the same.
std::vector<int> discard_junk(const PageWork& work, Attempt& attempt);

}  // namespace recto
