#include "decode/merge.hpp"

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "model/profile.hpp"

namespace recto {
namespace {

// Text seldom changes its language from one word to the next.
constexpr int change_of_model = 2000;

// A model reads a foreign script as a few characters of fairly high confidence. So between models,
// each word and each character lowers the cost of a reading.
int64_t span_cost_across_models(Words words, bool built_in) {
  constexpr int cost_if_empty = 2000;
  constexpr int per_word = 1500;
  constexpr int per_character = 350;
  constexpr int per_known_character = 550;
  constexpr int per_syllable = 750;  // Chinese, Japanese and Korean characters.
  constexpr int cost_if_unread = 30'000;
  if (has_unread_script(words) || (built_in && words.empty())) return cost_if_unread;
  int64_t total = words.empty() ? cost_if_empty : 0;
  for (const ReadWord& word : words) {
    total += word.cost + word.prior_cost / 3 - per_word;
    const bool known = word.in_dictionary && word.characters.size() > 2;
    for (const ReadCharacter& character : word.characters) {
      std::string_view text = character.text;
      total -= script_of(take_code_point(text)).square ? per_syllable
               : known                                 ? per_known_character
                                                       : per_character;
    }
  }
  return total;
}

// A word's box reaches half-way to its neighbours, or to the end of the strip. The middles of its
// outer characters say more surely what it covers.
int inner_left(const ReadWord& word) {
  return (word.characters.front().left + word.characters.front().right) / 2;
}
int inner_right(const ReadWord& word) {
  return (word.characters.back().left + word.characters.back().right) / 2;
}
bool overlaps(const ReadWord& earlier, const ReadWord& later) {
  return inner_left(later) < earlier.right() || later.left() < inner_right(earlier);
}

}  // namespace

void for_each_span(std::vector<Words> readings,
                   const std::function<void(std::span<const Words>)>& visit) {
  std::vector<Words> span(readings.size());
  for (const ReadWord* reach = nullptr;;) {
    size_t first = readings.size();
    for (size_t i = 0; i < readings.size(); ++i) {
      if (readings[i].empty()) continue;
      if (first == readings.size() || inner_left(readings[i][0]) < inner_left(readings[first][0]))
        first = i;
    }
    if (reach != nullptr && (first == readings.size() || !overlaps(*reach, readings[first][0]))) {
      visit(span);
      std::ranges::fill(span, Words{});
      reach = nullptr;
    }
    if (first == readings.size()) return;
    const ReadWord& word = readings[first][0];
    if (reach == nullptr || word.right() > reach->right()) reach = &word;
    span[first] = {span[first].empty() ? &word : span[first].data(), span[first].size() + 1};
    readings[first] = readings[first].subspan(1);
  }
}

int64_t span_cost(Words words, int prior_percent) {
  constexpr int cost_if_empty = 2000;  // So that a speck loses to a blank, and a fair word wins.
  if (words.empty()) return cost_if_empty;
  int64_t total = 0;
  for (const ReadWord& word : words) {
    total += word.cost + int64_t{word.prior_cost} * prior_percent / 100;
  }
  return total;
}

bool is_settled(const Reading& reading) {
  return !reading.empty() && std::ranges::all_of(reading, [](const ReadWord& word) {
    return word.unread_script == 0 && word.confidence >= (word.in_dictionary ? 85'000 : 90'000);
  });
}

bool has_unread_script(Words words) {
  return std::ranges::any_of(words, [](const ReadWord& word) { return word.unread_script != 0; });
}

Reading filled_in(const Reading& first, const Reading& second) {
  Reading result;
  for_each_span({first, second}, [&](std::span<const Words> span) {
    const bool is_read = !span[0].empty() && !has_unread_script(span[0]);
    const Words words = is_read || span[1].empty() ? span[0] : span[1];
    result.insert(result.end(), words.begin(), words.end());
  });
  return result;
}

Reading merged(const Reading& first, const Reading& second, int built_in_language) {
  const bool two_models =
      !first.empty() && !second.empty() && first[0].language != second[0].language;
  const int switch_cost = two_models ? change_of_model : 0;

  // The cheapest way through the spans that ends in each reading, and where it came from.
  struct Stage {
    std::array<Words, 2> words;
    std::array<bool, 2> switched{};
  };
  std::vector<Stage> stages;
  std::array<int64_t, 2> totals{};
  for_each_span({first, second}, [&](std::span<const Words> span) {
    Stage& stage = stages.emplace_back(Stage{{span[0], span[1]}});
    const std::array before = totals;
    for (const size_t i : {0, 1}) {
      stage.switched[i] = before[1 - i] + switch_cost < before[i] + (i == 1 ? 1 : 0);
      const bool built_in =
          two_models && (i == 0 ? first : second)[0].language == built_in_language;
      totals[i] = (stage.switched[i] ? before[1 - i] + switch_cost : before[i]) +
                  (two_models ? span_cost_across_models(span[i], built_in) : span_cost(span[i]));
    }
  });

  Reading result;
  size_t side = totals[1] < totals[0] ? 1 : 0;
  for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
    result.insert(result.end(), stage->words[side].rbegin(), stage->words[side].rend());
    if (stage->switched[side]) side = 1 - side;
  }
  std::ranges::reverse(result);
  return result;
}

}  // namespace recto
