// What the recogniser's confidence says about a line or a page.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>

#include "engine/records.hpp"

namespace recto {

constexpr int percent = 1000;  // Of a confidence.

inline bool is_letter_or_digit(const ReadCharacter& character) {
  return character.bidi == Bidi::left_to_right || character.bidi == Bidi::right_to_left ||
         character.bidi == Bidi::number || character.bidi == Bidi::arabic_number;
}

struct ConfidenceStats {
  int64_t characters = 0;
  int64_t letters = 0;            // And digits.
  int64_t confidence = 0;         // Summed over the characters, each with its word's.
  int64_t confident_letters = 0;  // In words of three or more that read well. Noise has few.
  std::map<int, int64_t> marked;  // Characters by their word's unread_script.

  void add(const Reading& reading) {
    for (const ReadWord& word : reading) {
      if (word.unread_script != 0) {
        add_marks(word);
        continue;
      }
      const auto count = int64_t(word.characters.size());
      characters += count;
      letters += std::count_if(word.characters.begin(), word.characters.end(), is_letter_or_digit);
      confidence += count * word.confidence;
      if ((count >= 3 || !word.space_before) && word.confidence >= 75 * percent)
        confident_letters += count;
    }
  }
  // One mark may stand for a whole word. It is weaker evidence than letters are, since Latin print
  // that is upside down gets such marks too.
  void add_marks(const ReadWord& word) {
    const auto count = int64_t(word.characters.size()) + 3;
    characters += count;
    letters += count;
    marked[word.unread_script] += count;
    confidence += count * word.confidence * 55 / 100;
    if (word.confidence >= 75 * percent) confident_letters += count / 3;
  }
  // If most of the text is in one that the model can only name.
  [[nodiscard]] const ScriptProfile* other_script() const {
    for (const ScriptProfile& script : script_profiles) {
      if (marked.contains(script.mark) && marked.at(script.mark) * 2 > characters) return &script;
    }
    return nullptr;
  }
  [[nodiscard]] int mean() const { return characters == 0 ? 0 : int(confidence / characters); }
};

inline ConfidenceStats stats_of(std::span<const Reading> readings) {
  ConfidenceStats stats;
  for (const Reading& reading : readings) stats.add(reading);
  return stats;
}

inline ConfidenceStats stats_of(const Reading& reading) { return stats_of({&reading, 1}); }

// How much a reading is worth: about the number of its characters that are right, less a share of
// those that are wrong.
inline int64_t worth_of(const Reading& reading) {
  const ConfidenceStats stats = stats_of(reading);
  return stats.confidence - stats.characters * 20 * percent;
}

// That of a page's better lines, in percent.
inline int typical_confidence(std::span<const LineRecord> lines) {
  Histogram means(101);
  for (const LineRecord& line : lines) {
    const ConfidenceStats stats = stats_of(line.reading);
    means.add(stats.mean() / percent, stats.letters);
  }
  return means.percentile(70);
}

// Of the lines that are not rejected.
inline ConfidenceStats stats_of(const PageRecord& page) {
  ConfidenceStats stats;
  for (const LineRecord& line : page.lines) {
    if (!line.rejected) stats.add(line.reading);
  }
  return stats;
}

}  // namespace recto
