#include "decode/confidence.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "decode/log_sum.hpp"
#include "network/logits.hpp"

namespace recto {
namespace {

// The logarithm to base 2 of `value` / 1024, in 1/1024ths. It is straight between powers of two.
int log_of(int value) {
  const int bits = int(std::bit_width(unsigned(value))) - 1;
  return (bits - 11) * log_one + int((int64_t{value} << 10) >> bits);
}

// In thousandths of a percent.
int probability(int log_p) {
  const auto gap = size_t(std::max(-log_p, 0) / log_per_logit);
  if (gap / logit_one >= whole_powers.size()) return 0;
  const uint64_t share =
      (whole_powers[gap / logit_one] >> 16) * (fraction_powers[gap % logit_one] >> 16);
  return int(share * 100'000 >> 32);
}

}  // namespace

std::vector<WordFeatures> word_features(const Reading& line) {
  constexpr int least_doubt = 4;  // The network's scores do not tell smaller ones apart.
  int64_t line_cost = 0;
  int64_t line_length = 0;
  for (const ReadWord& word : line) {
    line_cost += word.cost;
    line_length += int64_t(word.characters.size());
  }
  std::vector<WordFeatures> features;
  for (const ReadWord& word : line) {
    const int length = int(std::min<size_t>(word.characters.size(), 64));
    const bool has_letters =
        std::ranges::count(word.characters, Bidi::left_to_right, &ReadCharacter::bidi) > 0;
    const int prior = std::clamp(word.prior_cost, -6 * log_one, 6 * log_one);
    const int doubt = log_of(word.doubt + least_doubt);
    const bool is_word = word.in_dictionary && has_letters;
    features.push_back({log_one, doubt, log_of(word.cost + least_doubt),
                        log_of(int(line_cost / line_length) + least_doubt),
                        log_of(length * log_one), prior, is_word ? log_one : 0, is_word ? doubt : 0,
                        has_letters ? 0 : log_one});
  }
  return features;
}

void calibrate(Reading& line, const WordFeatures& weights) {
  const std::vector<WordFeatures> features = word_features(line);
  for (size_t i = 0; i < line.size(); ++i) {
    const int64_t odds =
        std::inner_product(weights.begin(), weights.end(), features[i].begin(), int64_t{0});
    ReadWord& word = line[i];
    word.confidence = word.unread_script != 0 ? probability(-word.doubt)
                                              : probability(-log_sum(0, int(-odds / log_one)));
    for (ReadCharacter& character : word.characters)
      character.confidence = std::max(probability(-character.doubt), word.confidence);
  }
}

}  // namespace recto
