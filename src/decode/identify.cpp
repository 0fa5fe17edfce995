#include "decode/identify.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/unicode.hpp"
#include "model/built_in.hpp"

namespace recto {
namespace {

// A word costs no more than this, so that names and misread words do not decide.
constexpr int most_per_label = 3300;
constexpr int most_per_word = 3 * log_one;

// Text in its own language costs about 1.5 to 2.3 a label, and in another 3 or more.
constexpr int plainly_own = 1900;
constexpr int fitting = 2400;
constexpr int perhaps_foreign = 2600;

constexpr int64_t lead_of_first = 8 * log_one;
constexpr int64_t lead_of_page = 16 * log_one;
constexpr int64_t hopeless = 40 * log_one;
constexpr size_t sample_labels = 1500;

int64_t cost_of(const Spelt& line, const NgramModel& language) {
  NgramContext context = language.word_start();
  int64_t total = 0;
  int64_t word = 0;
  int64_t most = most_per_word;
  for (const Label label : line) {
    word += language.advance(context, label);
    most += most_per_label;
    if (label != word_end) continue;
    total += std::min(word, most);
    word = 0;
    most = most_per_word;
  }
  return total;
}

// Lines from all over the page, in an order in which the first few are too.
std::vector<const Spelt*> sample_of(std::span<const Spelt> lines) {
  constexpr size_t strides = 7;
  size_t labels = 0;
  for (const Spelt& line : lines) labels += line.size();
  const size_t step = labels / sample_labels + 1;
  std::vector<const Spelt*> sample;
  for (size_t first = 0; first < strides; ++first) {
    for (size_t i = first * step; i < lines.size(); i += strides * step)
      sample.push_back(&lines[i]);
  }
  return sample;
}

// Most of the time goes on fetching each language's tables, so they are given up early.
size_t best_language(std::span<const Spelt* const> lines,
                     std::span<const NgramModel* const> languages, size_t favoured, int64_t lead,
                     int good_enough) {
  int64_t labels = 0;
  int64_t favoured_cost = 0;
  for (const Spelt* line : lines) {
    labels += int64_t(line->size());
    favoured_cost += cost_of(*line, *languages[favoured]);
  }
  if (favoured_cost <= labels * good_enough || favoured_cost <= lead + labels * log_one)
    return favoured;

  std::vector<int64_t> costs(languages.size(), lead);
  costs[favoured] = 0;
  std::vector<size_t> running(languages.size());
  std::iota(running.begin(), running.end(), 0);
  for (size_t i = 0; i < lines.size() && running.size() > 1; ++i) {
    for (const size_t each : running) costs[each] += cost_of(*lines[i], *languages[each]);
    std::ranges::stable_sort(running, {}, [&](size_t each) { return costs[each]; });
    // One line may be a quotation.
    const int64_t bound = costs[running[0]] + hopeless * (i < 4 ? 4 : 2);
    std::erase_if(running, [&](size_t each) { return costs[each] > bound; });
  }
  return running[0];
}

class Speller {
 public:
  void add(Label label, bool is_digit) {
    const bool is_stray_apostrophe = label == apostrophe_ && words_.size() == start_;
    if (is_digit) {
      is_code_ = true;
    } else if (label != no_label && !is_stray_apostrophe) {
      words_.push_back(label);
    } else {
      end_word();
    }
  }

  Spelt words() && {
    end_word();
    return std::move(words_);
  }

 private:
  void end_word() {
    if (is_code_ || words_.size() < start_ + 2) {
      words_.resize(start_);
    } else {
      words_.push_back(word_end);
    }
    start_ = words_.size();
    is_code_ = false;
  }

  Label apostrophe_ = built_in_ngrams().label_of(U'\'');
  Spelt words_;
  size_t start_ = 0;  // Of the present word.
  bool is_code_ = false;
};

}  // namespace

Spelt spelt_words(const LineScores& scores, const Recoder& recoder, const Alphabet& alphabet) {
  Speller speller;
  int last = -1;
  for (const Step& step : scores) {
    const bool is_null = step.count == 0 || step.best[0].log_p < step.null_log_p;
    const int code = is_null ? -1 : step.best[0].code;
    if (std::exchange(last, code) == code || is_null) continue;
    const int node = recoder.child(Recoder::root, code);
    if (node == Recoder::none || recoder.character_at(node) == Recoder::none) continue;
    const AlphabetEntry& entry = alphabet[recoder.character_at(node)];
    speller.add(entry.label, entry.kind == CharacterKind::digit);
  }
  return std::move(speller).words();
}

Spelt spelt_words(std::string_view text) {
  Speller speller;
  for (const char32_t code : code_points(text))
    speller.add(built_in_ngrams().label_of(code), code >= U'0' && code <= U'9');
  return std::move(speller).words();
}

bool is_plausible(const Spelt& word, const NgramModel& language) {
  constexpr size_t free_start = 3;  // A word may begin with anything.
  constexpr int most_for_label = 5500;
  NgramContext context = language.word_start();
  for (size_t i = 0; i < word.size(); ++i) {
    const int cost = language.advance(context, word[i]);
    if (cost > most_for_label && (i >= free_start || word[i] == word_end)) return false;
  }
  return std::ranges::count(word, word_end) == 1;
}

std::vector<int> identify_languages(std::span<const Spelt> lines,
                                    std::span<const NgramModel* const> languages) {
  const size_t of_page = best_language(sample_of(lines), languages, 0, lead_of_first, plainly_own);
  std::vector<int> found;
  for (const Spelt& line : lines) {
    const Spelt* const alone = &line;
    const size_t best =
        best_language({&alone, 1}, languages, of_page, lead_of_page, perhaps_foreign);
    // A misread line fits no language, and fits the one of which least is known least badly.
    const bool fits =
        best == of_page || cost_of(line, *languages[best]) <= std::ssize(line) * fitting;
    found.push_back(int(fits ? best : of_page));
  }
  return found;
}

}  // namespace recto
