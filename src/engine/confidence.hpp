// What the recogniser's confidence says about a line or a page.
#pragma once

#include <cstdint>
#include <span>

#include "engine/records.hpp"

namespace recto {

constexpr int percent = 1000;  // Of a confidence.

bool is_letter_or_digit(const ReadCharacter& character);

struct ConfidenceStats {
  int64_t characters = 0;
  int64_t letters = 0;            // And digits.
  int64_t confidence = 0;         // Summed over the characters, each with its word's.
  int64_t confident_letters = 0;  // In words of three or more that read well. Noise has few.

  void add(const Reading& reading);
  [[nodiscard]] int mean() const { return characters == 0 ? 0 : int(confidence / characters); }
};

ConfidenceStats stats_of(const Reading& reading);
ConfidenceStats stats_of(std::span<const Reading> readings);
ConfidenceStats stats_of(const PageRecord& page);  // Of the lines that are not rejected.

}  // namespace recto
