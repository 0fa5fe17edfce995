#include "engine/judge.hpp"

#include <algorithm>

#include "engine/tune.hpp"

namespace recto {

void Tally::add(const Reading& reading) {
  for (const ReadWord& word : reading) {
    const auto count = int64_t(word.characters.size());
    characters += count;
    confidence += count * word.confidence;
    if ((count >= 3 || !word.space_before) && word.confidence >= 75 * percent)
      sure_letters += count;
  }
}

Tally tally_of(std::span<const Reading> readings) {
  Tally tally;
  for (const Reading& reading : readings) tally.add(reading);
  return tally;
}

std::vector<int> discard_junk(const PageWork& work, Attempt& attempt) {
  std::vector<int> unread;
  if (work.options.layout == LayoutMode::raw_line) return unread;
  for (size_t i = 0; i < attempt.readings.size(); ++i) {
    Tally tally;
    tally.add(attempt.readings[i]);
    const int needed = tally.characters <= 2    ? TUNE(J2, 70)
                       : tally.characters <= 5  ? TUNE(J5, 40)
                       : tally.characters <= 15 ? TUNE(J15, 25)
                                                : TUNE(JL, 10);
    if (tally.mean() < needed * percent) attempt.readings[i].clear();
  }
  return unread;
}

}  // namespace recto
