#include "decode/letters.hpp"

#include <algorithm>
#include <utility>

#include "decode/log_sum.hpp"

namespace recto {
namespace {

constexpr int most_cost = 1 << 20;  // Keeps the sums over an endless word from overflowing.

int log_p_of(const Step& step, int code) {
  for (const Candidate& candidate : std::span(step.best).first(step.count)) {
    if (candidate.code == code) return candidate.log_p;
  }
  return log_floor;
}

// Most doubt is only about when a code occurs. So the timesteps from one code to the next are
// charged just for what is neither of them nor null, and each code for not occurring at all.
class Assessor {
 public:
  Assessor(std::span<const PathCode> path, const LineScores& scores)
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

  void charge(size_t index, Letter& letter) const {
    const auto add = [&](int log_p) {
      letter.certainty = std::min(letter.certainty, log_p);
      letter.cost = std::min(letter.cost - std::min(log_p, 0), most_cost);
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

// Tesseract's scale, which clients have their thresholds on. It takes a little off even a perfect
// timestep, and counts doubt more outside the dictionaries and far more for a whole word.
int confidence(int certainty, bool known, bool whole_word) {
  constexpr int offset = 87;
  const int64_t doubt = int64_t{offset - certainty} * (known ? 4 : 9) * (whole_word ? 7 : 1);
  return int(std::max<int64_t>(0, 100'000 - doubt * 5000 / (4 * log_one)));
}

ReadWord make_word(std::span<const Letter> letters, int space_certainty, const Alphabet& alphabet) {
  ReadWord word;
  word.in_dictionary = letters.back().token_known || letters.back().inside_word;
  word.characters.reserve(letters.size());
  int certainty = space_certainty;
  for (const Letter& letter : letters) {
    const AlphabetEntry& entry = alphabet[letter.id];
    word.characters.push_back(
        {.text = std::string(entry.text),
         .left = letter.left,
         .right = letter.right,
         .confidence = confidence(letter.certainty, word.in_dictionary, false),
         .bidi = entry.bidi});
    word.cost = std::min(word.cost + letter.cost, most_cost);
    word.oddness += letter.oddness;
    certainty = std::min(certainty, letter.certainty);
  }
  word.confidence = confidence(certainty, word.in_dictionary, true);
  return word;
}

bool starts_word(const Letter& before, const Letter& letter, const Alphabet& alphabet) {
  const bool after_unspaced = alphabet[before.id].shape == Shape::unspaced;
  if (alphabet[letter.id].shape != Shape::unspaced) return after_unspaced;
  return !after_unspaced || (!letter.inside_word && !alphabet[letter.id].combines);
}

}  // namespace

std::vector<Letter> place_letters(std::span<const PathCode> path, const LineScores& scores) {
  const Assessor assessor(path, scores);
  std::vector<Letter> letters;
  letters.reserve(path.size());
  int64_t charged = 0;
  Letter letter{.first_step = assessor.start_of(0)};
  for (size_t index = 0; index < path.size(); ++index) {
    assessor.charge(index, letter);
    if (path[index].character == Recoder::none) continue;
    letter.id = path[index].character;
    letter.oddness = int(path[index].charged - std::exchange(charged, path[index].charged));
    letter.token_known = path[index].token_known;
    letter.inside_word = path[index].inside_word;
    letter.end_step = assessor.end_of(index);
    letter.right = int(scores.size()) * columns_per_step;
    if (!letters.empty()) {
      letter.left = (letters.back().end_step + letter.first_step) * columns_per_step / 2;
      letters.back().right = letter.left;
    }
    letters.push_back(letter);
    if (path[index].second != Variant::none) {
      letter.id = path[index].second;
      letter.left = letters.back().right =
          std::max(letter.left + 1, letter.first_step * columns_per_step);
      letter.cost = letter.oddness = 0;
      letters.push_back(letter);
    }
    letter = {.first_step = assessor.start_of(index + 1)};
  }
  return letters;
}

Reading cut_into_words(std::span<const Letter> letters, const Alphabet& alphabet) {
  Reading reading;
  for (size_t start = 0, end = 1; start < letters.size(); start = end++) {
    if (letters[start].id == space_id) continue;
    while (end < letters.size() && letters[end].id != space_id &&
           !starts_word(letters[end - 1], letters[end], alphabet)) {
      ++end;
    }
    // A doubtful space casts doubt on the words beside it.
    const bool space_before = start > 0 && letters[start - 1].id == space_id;
    const bool space_after = end < letters.size() && letters[end].id == space_id;
    const int certainty = std::min(space_before ? letters[start - 1].certainty : 0,
                                   space_after ? letters[end].certainty : 0);
    reading.push_back(make_word(letters.subspan(start, end - start), certainty, alphabet));
    reading.back().space_before = space_before || start == 0;
    if (space_before) reading.back().cost += letters[start - 1].cost;
  }
  return reading;
}

}  // namespace recto
