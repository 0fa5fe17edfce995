#include <algorithm>
#include <functional>
#include <string_view>
#include <tuple>

#include "decode/merge.hpp"

namespace recto {
namespace {

// Alignment is quadratic. A span is longer than this only where no two readings agree on a gap.
constexpr size_t longest_span = 400;

// A vote counts a quarter if its reading has `cost_scale` more cost than the best, and again if its
// character has a doubt of `doubt_scale`, or less outside the dictionaries.
struct VoteWeights {
  int cost_scale;
  int doubt_scale;
  int prior_percent;
};
constexpr VoteWeights for_tesseract{4000, 1230, 40};
constexpr VoteWeights for_calibrated{12'000, 5000, 100};
constexpr int least_doubt = 87;
constexpr int blank_percent = 60;  // A vote for a space or for nothing has a fixed share.

// A character, or the space before a word.
struct Symbol {
  const ReadWord* word = nullptr;
  const ReadCharacter* character = nullptr;

  [[nodiscard]] std::string_view text() const {
    return character == nullptr ? std::string_view(" ") : character->text;
  }
  bool operator==(const Symbol& other) const { return text() == other.text(); }
};

using Symbols = std::vector<Symbol>;

// One reading of a span.
struct Voter {
  Words words;
  Symbols symbols;
  int64_t weight = 0;
  int doubt_scale = 0;
};

// Falls from `whole` as `amount` grows, to a quarter at `scale`. It stands in for an exponential.
int64_t faded(int64_t whole, int64_t amount, int64_t scale) {
  return whole * scale / (scale + amount) * scale / (scale + amount);
}

std::vector<Voter> voters_of(std::span<const Words> span, const VoteWeights& weights) {
  const auto cost_of = [&](Words words) { return span_cost(words, weights.prior_percent); };
  const int64_t least = cost_of(*std::ranges::min_element(span, {}, cost_of));
  std::vector<Voter> voters;
  for (const Words words : span) {
    Symbols symbols;
    for (const ReadWord& word : words) {
      if (word.space_before && !symbols.empty()) symbols.push_back({&word});
      for (const ReadCharacter& character : word.characters) symbols.push_back({&word, &character});
    }
    voters.push_back({words, std::move(symbols),
                      faded(1 << 20, cost_of(words) - least, weights.cost_scale),
                      weights.doubt_scale});
  }
  std::ranges::stable_sort(voters, std::greater{}, &Voter::weight);
  return voters;
}

// The places of an alignment: even ones are the gaps of the pivot, and odd ones its symbols.
using Places = std::vector<std::span<const Symbol>>;

// What `symbols` has at each place of `pivot`, with the fewest edits.
Places aligned(const Symbols& pivot, const Symbols& symbols) {
  const size_t width = symbols.size() + 1;
  std::vector<int> table((pivot.size() + 1) * width);
  const auto edits = [&](size_t i, size_t j) -> int& { return table[i * width + j]; };
  const auto diagonal = [&](size_t i, size_t j) {
    const Symbol& a = pivot[i - 1];
    const Symbol& b = symbols[j - 1];
    const bool one_space = (a.character == nullptr) != (b.character == nullptr);
    return edits(i - 1, j - 1) + (a == b ? 0 : one_space ? 3 : 2);
  };
  for (size_t i = 0; i <= pivot.size(); ++i) {
    for (size_t j = 0; j < width; ++j) {
      edits(i, j) = i == 0 || j == 0
                        ? 2 * int(i + j)
                        : std::min({diagonal(i, j), edits(i - 1, j) + 2, edits(i, j - 1) + 2});
    }
  }
  Places places(2 * pivot.size() + 1);
  for (size_t i = pivot.size(), j = symbols.size(); j > 0;) {
    if (i > 0 && edits(i, j) == diagonal(i, j)) {
      places[2 * --i + 1] = {&symbols[--j], 1};
    } else if (i > 0 && edits(i, j) == edits(i - 1, j) + 2) {
      --i;
    } else {
      places[2 * i] = {&symbols[--j], places[2 * i].size() + 1};
    }
  }
  return places;
}

int64_t weight_of(const Voter& voter, std::span<const Symbol> symbols) {
  if (symbols.empty() || symbols[0].character == nullptr) return voter.weight * blank_percent / 100;
  const int scale = voter.doubt_scale * (symbols[0].word->in_dictionary ? 9 : 4) / 9;
  return faded(voter.weight, least_doubt + symbols[0].character->doubt, scale);
}

// At each place of the most trusted reading, what has the most weight behind it.
Symbols elect(const std::vector<Voter>& voters) {
  std::vector<Places> ballots;
  ballots.reserve(voters.size());
  for (const Voter& voter : voters) ballots.push_back(aligned(voters[0].symbols, voter.symbols));
  Symbols elected;
  for (size_t place = 0; place < ballots[0].size(); ++place) {
    std::span<const Symbol> winner;
    int64_t most = -1;
    for (const Places& proposal : ballots) {
      int64_t support = 0;
      for (size_t i = 0; i < voters.size(); ++i) {
        if (std::ranges::equal(ballots[i][place], proposal[place]))
          support += weight_of(voters[i], ballots[i][place]);
      }
      if (support > most) std::tie(winner, most) = std::pair{proposal[place], support};
    }
    elected.insert(elected.end(), winner.begin(), winner.end());
  }
  return elected;
}

// For a text that no reading has whole. Each word is as doubtful as the worst that it draws on.
void append_mixture(const Symbols& symbols, Reading& result) {
  const size_t start = result.size();
  bool after_space = false;
  int reach = 0;
  for (const Symbol& symbol : symbols) {
    if (symbol.character == nullptr) {
      after_space = true;
      continue;
    }
    const ReadWord& source = *symbol.word;
    if (result.size() == start || after_space) {
      result.push_back(source);
      result.back().characters.clear();
      result.back().space_before = source.space_before || after_space;
      after_space = false;
    }
    ReadWord& word = result.back();
    word.confidence = std::min(word.confidence, source.confidence);
    word.unread_script = std::max(word.unread_script, source.unread_script);
    ReadCharacter& character = word.characters.emplace_back(*symbol.character);
    character.left = std::max(character.left, reach);
    reach = character.right = std::max(character.right, character.left + 1);
  }
}

void append_winner(std::span<const Words> span, bool calibrated, Reading& result) {
  const std::vector<Voter> voters = voters_of(span, calibrated ? for_calibrated : for_tesseract);
  const size_t start = result.size();
  const auto agrees = [&](const Voter& voter) { return voter.symbols == voters[0].symbols; };
  const auto too_long = [](const Voter& voter) { return voter.symbols.size() > longest_span; };
  const bool decided = std::ranges::all_of(voters, agrees) || std::ranges::any_of(voters, too_long);
  const Symbols elected = decided ? voters[0].symbols : elect(voters);
  auto whole = std::ranges::find(voters, elected, &Voter::symbols);
  // A word that mixes two scripts may look right, and is found by no search.
  const auto of_other_model = [&](const Symbol& symbol) {
    return symbol.word->language != elected[0].word->language;
  };
  if (whole == voters.end() && std::ranges::any_of(elected, of_other_model)) whole = voters.begin();
  if (whole == voters.end()) {
    append_mixture(elected, result);
  } else {
    result.insert(result.end(), whole->words.begin(), whole->words.end());
  }
  if (!calibrated) return;
  const auto agreement =
      int(std::ranges::count(voters, elected, &Voter::symbols) * 100'000 / std::ssize(voters));
  for (ReadWord& word : std::span(result).subspan(start))
    word.confidence = (word.confidence + agreement) / 2;
}

}  // namespace

Reading voted(std::span<const Reading> readings, bool calibrated) {
  Reading result;
  for_each_span({readings.begin(), readings.end()},
                [&](std::span<const Words> span) { append_winner(span, calibrated, result); });
  return result;
}

}  // namespace recto
