#include "train/report/alignment.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/transcription.hpp"

namespace recto::train {

std::vector<AlignedRun> align(std::u32string_view truth, std::u32string_view reading) {
  // The distances between the ends of the two, so that the walk can start at their beginnings.
  const size_t columns = reading.size() + 1;
  std::vector<int> table((truth.size() + 1) * columns);
  const auto cost = [&](size_t t, size_t r) -> int& { return table[t * columns + r]; };
  const auto by_pairing = [&](size_t t, size_t r) {
    return cost(t + 1, r + 1) + (truth[t] == reading[r] ? 0 : 1);
  };
  for (size_t t = truth.size() + 1; t-- > 0;) {
    for (size_t r = columns; r-- > 0;) {
      cost(t, r) = t == truth.size() || r == reading.size()
                       ? int(truth.size() - t + reading.size() - r)
                       : std::min({by_pairing(t, r), cost(t + 1, r) + 1, cost(t, r + 1) + 1});
    }
  }

  std::vector<AlignedRun> runs;
  for (size_t t = 0, r = 0; t < truth.size() || r < reading.size();) {
    const int before = cost(t, r);
    const bool pairs = t < truth.size() && r < reading.size() && before == by_pairing(t, r);
    const bool drops = !pairs && t < truth.size() && before == cost(t + 1, r) + 1;
    const bool right = pairs && truth[t] == reading[r];
    if (runs.empty() || right != (runs.back().edits == 0)) runs.emplace_back();
    AlignedRun& run = runs.back();
    if (pairs || drops) run.truth += truth[t++];
    if (!drops) run.reading += reading[r++];
    if (!right) ++run.edits;
  }
  return runs;
}

std::u32string comparable(std::string_view text) {
  std::u32string codes = code_points(tidy_transcription(text));
  std::erase_if(codes, is_direction_mark);
  return codes;
}

}  // namespace recto::train
