#include "train/report/error_counter.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "base/unicode.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/transcription.hpp"

namespace recto::train {
namespace {

// One code for each word, so that words can be aligned as characters are.
std::u32string word_codes(std::u32string_view text,
                          std::map<std::u32string_view, char32_t>& known) {
  std::u32string codes;
  while (!text.empty()) {
    const std::u32string_view word = text.substr(0, text.find(U' '));
    codes += known.emplace(word, char32_t(known.size())).first->second;
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return codes;
}

}  // namespace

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

Errors ErrorCounter::add(std::string_view truth, std::string_view reading) {
  const std::u32string true_codes = comparable(truth);
  const std::u32string read_codes = comparable(reading);
  Errors line{.length = int64_t(true_codes.size())};
  for (const AlignedRun& run : align(true_codes, read_codes)) {
    line.edits += run.edits;
    // Longer runs hardly ever recur, and would fill the memory.
    constexpr int longest_confusion = 3;
    if (run.edits > 0 && run.edits <= longest_confusion) {
      ++confusions_[{to_utf8(run.truth), to_utf8(run.reading)}];
    }
  }
  characters_.edits += line.edits;
  characters_.length += line.length;
  ++lines_;
  if (line.edits == 0) ++perfect_lines_;

  std::map<std::u32string_view, char32_t> known;
  const std::u32string true_words = word_codes(true_codes, known);
  for (const AlignedRun& run : align(true_words, word_codes(read_codes, known))) {
    words_.edits += run.edits;
  }
  words_.length += int64_t(true_words.size());
  return line;
}

std::vector<Confusion> ErrorCounter::confusions(size_t most) const {
  std::vector<Confusion> all;
  for (const auto& [texts, count] : confusions_) all.push_back({texts.first, texts.second, count});
  sort_by(all, [](const Confusion& confusion) { return -confusion.count; });
  all.resize(std::min(all.size(), most));
  return all;
}

}  // namespace recto::train
