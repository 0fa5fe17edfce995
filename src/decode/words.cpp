#include "decode/words.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "decode/log_sum.hpp"

namespace recto {
namespace {

constexpr int most_cost = 1 << 20;  // Keeps the sums over an endless word from overflowing.
// Measured on the built-in model. It must be measured again for a network that is trained anew.
constexpr int lead_columns = 4;

// A character of a line, which may be a space, aligned with the timesteps.
struct AlignedCharacter {
  int id = 0;
  int first_step = 0;  // Where the network gives its codes.
  int end_step = 0;
  int left = 0;  // Columns, out to where its neighbours start.
  int right = 0;
  int least_log_p = 0;  // That of its least certain timestep.
  int cost = 0;         // Minus the sum over its timesteps.
  int prior_cost = 0;
  bool token_known = false;
  bool inside_word = false;
  std::array<int8_t, 4> styles{};
};

int log_p_of(const Step& step, int code) {
  for (const Candidate& candidate : std::span(step.best).first(step.count)) {
    if (candidate.code == code) return candidate.log_p;
  }
  return log_floor;
}

// The network is mostly unsure only of the timestep at which a code occurs, which does not matter.
// So a timestep between two codes costs only the probability of what is neither of them nor null,
// and each code costs the probability that it does not occur at all.
class PathScorer {
 public:
  PathScorer(std::span<const PathCode> path, const LineScores& scores)
      : path_(path), scores_(scores) {}

  // One past the last timestep at which code `index` still beats null.
  [[nodiscard]] int end_of(size_t index) const {
    int end = start_of(index) + 1;
    while (end < start_of(index + 1) &&
           log_p_of(scores_[end], path_[index].code) > scores_[end].null_log_p) {
      ++end;
    }
    return end;
  }

  void add_costs(size_t index, AlignedCharacter& character) const {
    const auto add = [&](int log_p) {
      character.least_log_p = std::min(character.least_log_p, log_p);
      character.cost = std::min(character.cost - std::min(log_p, 0), most_cost);
    };
    const int code = path_[index].code;
    const int start = start_of(index);
    const int from = index == 0 ? 0 : (start_of(index - 1) + start) / 2 + 1;
    const int to =
        index + 1 == path_.size() ? int(scores_.size()) : (start + start_of(index + 1)) / 2 + 1;
    int occurs = log_floor;
    for (int now = from; now < to; ++now) {
      const Step& step = scores_[now];
      if (step.count == 0 && step.null_log_p > -log_one / 64) continue;
      const int own = log_p_of(step, code);
      int expected = log_sum(step.null_log_p, own);
      const size_t neighbour = now < start ? index - 1 : index + 1;
      if (now != start && neighbour < path_.size() && path_[neighbour].code != code) {
        expected = log_sum(expected, log_p_of(step, path_[neighbour].code));
      }
      add(expected);
      occurs = log_sum(occurs, own);
    }
    add(occurs);
  }

  [[nodiscard]] int start_of(size_t index) const {
    return index < path_.size() ? std::max(path_[index].step, 0) : int(scores_.size());
  }

 private:
  std::span<const PathCode> path_;
  const LineScores& scores_;
};

// On Tesseract's scale, for which clients have set their thresholds. Even a certain timestep gives
// less than 100%, and uncertainty weighs more outside the dictionaries and in a whole word.
int confidence(int least_log_p, bool known, bool whole_word) {
  constexpr int offset = 87;
  const int64_t doubt = int64_t{offset - least_log_p} * (known ? 4 : 9) * (whole_word ? 7 : 1);
  return int(std::max<int64_t>(0, 100'000 - doubt * 5000 / (4 * log_one)));
}

ReadWord make_word(std::span<const AlignedCharacter> characters, int space_log_p,
                   const Alphabet& alphabet) {
  ReadWord word;
  word.in_dictionary = characters.back().token_known || characters.back().inside_word;
  word.characters.reserve(characters.size());
  int least_log_p = space_log_p;
  for (const AlignedCharacter& character : characters) {
    const AlphabetEntry& entry = alphabet[character.id];
    word.characters.push_back(
        {.text = std::string(entry.text),
         .left = character.left,
         .right = character.right,
         .confidence = confidence(character.least_log_p, word.in_dictionary, false),
         .bidi = entry.bidi,
         .doubt = -character.least_log_p});
    word.unread_script = std::max(word.unread_script, entry.script_mark);
    word.cost = std::min(word.cost + character.cost, most_cost);
    word.prior_cost += character.prior_cost;
    least_log_p = std::min(least_log_p, character.least_log_p);
  }
  word.doubt = -least_log_p;
  word.confidence = confidence(least_log_p, word.in_dictionary, true);
  return word;
}

// Summed log odds of each style.
struct StyleOdds {
  std::array<int64_t, 3> sums{};

  explicit StyleOdds(std::span<const AlignedCharacter> characters) {
    for (const AlignedCharacter& character : characters) {
      if (character.id == space_id) continue;
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += character.styles[i];
    }
  }
};

// The line counts as one more character, which settles a word as short as "a" or "-".
TypeStyle style_of(const StyleOdds& word, const StyleOdds& line, int64_t line_length) {
  const auto has = [&](size_t i) { return word.sums[i] * line_length + line.sums[i] > 0; };
  return {has(bold_style), has(italic_style), has(fixed_width_style)};
}

bool starts_word(const AlignedCharacter& before, const AlignedCharacter& character,
                 const Alphabet& alphabet) {
  // Chinese has no spaces around a Latin word, which the built-in model can read.
  const auto is_read = [&](int id) {
    return alphabet[id].label > word_end || alphabet[id].kind == CharacterKind::digit;
  };
  if (alphabet[before.id].script_mark != 0) return is_read(character.id);
  if (alphabet[character.id].script_mark != 0) return is_read(before.id);
  const bool after_unspaced = alphabet[before.id].kind == CharacterKind::unspaced;
  if (alphabet[character.id].kind != CharacterKind::unspaced) return after_unspaced;
  return !after_unspaced || (!character.inside_word && !alphabet[character.id].combines);
}

std::vector<AlignedCharacter> align_characters(std::span<const PathCode> path,
                                               const LineScores& scores, Emission emission) {
  const PathScorer scorer(path, scores);
  std::vector<AlignedCharacter> line;
  line.reserve(path.size());
  int64_t prior_cost = 0;
  AlignedCharacter character{.first_step = scorer.start_of(0)};
  for (size_t index = 0; index < path.size(); ++index) {
    scorer.add_costs(index, character);
    if (path[index].character == Recoder::none) continue;
    character.id = path[index].character;
    character.prior_cost =
        int(path[index].prior_cost - std::exchange(prior_cost, path[index].prior_cost));
    character.token_known = path[index].token_known;
    character.inside_word = path[index].inside_word;
    character.styles = scores[size_t(character.first_step)].styles;
    character.end_step = scorer.end_of(index);
    character.right = int(scores.size()) * columns_per_step;
    if (!line.empty()) {
      character.left = emission == Emission::leading
                           ? std::min(character.first_step * columns_per_step + lead_columns,
                                      character.right - 1)
                           : (line.back().end_step + character.first_step) * columns_per_step / 2;
      line.back().right = character.left;
    }
    line.push_back(character);
    if (path[index].second != no_character) {
      character.id = path[index].second;
      character.left = line.back().right =
          std::max(character.left + 1, character.first_step * columns_per_step);
      character.cost = character.prior_cost = 0;
      line.push_back(character);
    }
    character = {.first_step = scorer.start_of(index + 1)};
  }
  return line;
}

}  // namespace

Reading words_of(std::span<const PathCode> path, const LineScores& scores, const Alphabet& alphabet,
                 Emission emission) {
  const std::vector<AlignedCharacter> line = align_characters(path, scores, emission);
  const StyleOdds line_odds(line);
  const bool tells_styles = std::ranges::any_of(
      line, [](const AlignedCharacter& each) { return each.styles != decltype(each.styles){}; });
  Reading reading;
  for (size_t start = 0, end = 1; start < line.size(); start = end++) {
    if (line[start].id == space_id) continue;
    while (end < line.size() && line[end].id != space_id &&
           !starts_word(line[end - 1], line[end], alphabet)) {
      ++end;
    }
    // An uncertain space lowers the confidence of the words beside it.
    const bool space_before = start > 0 && line[start - 1].id == space_id;
    const bool space_after = end < line.size() && line[end].id == space_id;
    const int least_log_p = std::min(space_before ? line[start - 1].least_log_p : 0,
                                     space_after ? line[end].least_log_p : 0);
    const std::span<const AlignedCharacter> word(&line[start], end - start);
    reading.push_back(make_word(word, least_log_p, alphabet));
    if (tells_styles)
      reading.back().style = style_of(StyleOdds(word), line_odds, int64_t(line.size()));
    reading.back().space_before = space_before || start == 0;
    if (space_before) reading.back().cost += line[start - 1].cost;
  }
  return reading;
}

}  // namespace recto
