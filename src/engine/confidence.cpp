#include "engine/confidence.hpp"

#include <algorithm>

namespace recto {

bool is_letter_or_digit(const ReadCharacter& character) {
  return character.bidi == Bidi::left_to_right || character.bidi == Bidi::right_to_left ||
         character.bidi == Bidi::number || character.bidi == Bidi::arabic_number;
}

void ConfidenceStats::add(const Reading& reading) {
  for (const ReadWord& word : reading) {
    const auto count = int64_t(word.characters.size());
    characters += count;
    letters += std::count_if(word.characters.begin(), word.characters.end(), is_letter_or_digit);
    confidence += count * word.confidence;
    if ((count >= 3 || !word.space_before) && word.confidence >= 75 * percent)
      confident_letters += count;
  }
}

ConfidenceStats stats_of(const Reading& reading) { return stats_of({&reading, 1}); }

ConfidenceStats stats_of(std::span<const Reading> readings) {
  ConfidenceStats stats;
  for (const Reading& reading : readings) stats.add(reading);
  return stats;
}

ConfidenceStats stats_of(const PageRecord& page) {
  ConfidenceStats stats;
  for (const LineRecord& line : page.lines) {
    if (!line.rejected) stats.add(line.reading);
  }
  return stats;
}

}  // namespace recto
