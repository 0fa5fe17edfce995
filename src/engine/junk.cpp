#include "engine/junk.hpp"

#include <algorithm>

#include "engine/judge.hpp"
#include "segment/grid.hpp"

namespace recto {
namespace {

// How much of a line's width is letters of one size on its baseline, in percent.
namespace regular {
constexpr int joined_script = 25;
constexpr int barely = 40;
constexpr int fairly = 50;
constexpr int as_text = 65;
constexpr int clearly = 70;
constexpr int as_print = 75;
}  // namespace regular

// A line's score is its confidence, in percent of what the good lines of its page have.
namespace scores {
constexpr int hopeless = 10;
constexpr int bad = 25;
constexpr int poor = 30;
constexpr int doubtful = 40;
constexpr int passable = 50;
constexpr int fair = 60;
constexpr int sound = 65;
constexpr int good = 80;
constexpr int excellent = 85;
// What more is asked of a suspect line. It is doubled where the line's length or company has
// already lowered the bar.
constexpr int suspicion = 15;
}  // namespace scores

// Confidences, in percent, that do not depend on the page.
constexpr int least_for_one_word = 50;
constexpr int lowest_standard = 55;
constexpr int sure_when_tiny = 75;
constexpr int well_read = 80;
constexpr int highest_standard = 92;

// In letters. The shorter a reading, the likelier it is to be good by chance.
constexpr int tiny = 2;
constexpr int one_word = 5;
constexpr int phrase = 8;
constexpr int long_phrase = 12;

bool is_shaped_like_text(const TextLine& line, int least_letters) {
  return line.letters >= least_letters && line.regular_percent >= regular::as_text;
}

// A line is believed on its own showing, or on less if it keeps company with lines that are.
class Jury {
 public:
  // `forced`: characters are banned, so good text may have been read with no confidence.
  Jury(const Attempt& attempt, bool forced)
      : lines_(attempt.lines.all),
        readings_(attempt.readings),
        tallies_(lines_.size()),
        kept_(lines_.size()),
        grid_(grid_of(lines_, 64, [](const TextLine& line) { return line.level; })),
        forced_(forced) {
    Histogram means(101);
    for (size_t i = 0; i < lines_.size(); ++i) {
      tallies_[i].add(attempt.readings[i]);
      if (lines_[i].regular_percent >= regular::fairly)
        means.add(tallies_[i].mean() / percent, tallies_[i].letters);
    }

    standard_ = std::clamp(means.percentile(70), lowest_standard, highest_standard);
  }

  [[nodiscard]] std::vector<bool> verdicts() {
    std::vector<int> vouching;
    for (int i = 0; i < int(lines_.size()); ++i) {
      kept_[i] = stands_alone(i) && (tallies_[i].sure_letters > one_word || !is_amid_junk(i));
      if (kept_[i]) vouching.push_back(i);
    }
    while (!vouching.empty()) {
      const int sponsor = vouching.back();
      vouching.pop_back();
      if (tallies_[sponsor].letters < 2) continue;
      const Box& box = lines_[sponsor].level;
      const auto consider = [&](int i) {
        if (kept_[i] || !stands_beside(i, sponsor)) return;
        kept_[i] = true;
        if (score(i) >= scores::passable ||
            (tallies_[i].letters >= long_phrase && lines_[i].regular_percent >= regular::fairly))
          vouching.push_back(i);
      };
      grid_.for_each_in(box.grown(0, 2 * box.height()), consider);
      grid_.for_each_in(box.grown(6 * box.height(), -box.height() / 3), consider);
    }
    if (is_noise()) kept_.assign(kept_.size(), false);
    return kept_;
  }

 private:
  // Among hundreds of lines of speckle a few pass by chance. But none of them is long and sure, few
  // read well, and few stand in order.
  [[nodiscard]] bool is_noise() const {
    constexpr size_t few_lines = 20;
    constexpr int convincing = 10;  // Sure letters.
    int64_t letters = 0;
    int64_t orderly = 0;
    size_t good = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const TextLine& line = lines_[i];
      letters += line.letters;
      if (!kept_[i]) continue;
      if (tallies_[i].sure_letters >= convincing && line.regular_percent >= regular::barely)
        return false;
      if (line.letters >= phrase && line.regular_percent >= regular::as_print)
        orderly += line.letters;
      good += tallies_[i].mean() > well_read * percent ? 1 : 0;
    }
    return lines_.size() > few_lines && orderly * 3 < letters && good * 5 < lines_.size();
  }

  [[nodiscard]] int score(int i) const { return tallies_[i].mean() / (standard_ * percent / 100); }

  // In the texture of a picture, a short word turns up now and then by chance.
  [[nodiscard]] bool is_amid_junk(int i) const {
    int balance = 0;
    const Box& box = lines_[i].level;
    grid_.for_each_in(box.grown(3 * box.height(), 2 * box.height()), [&](int other) {
      const bool junk =
          score(other) < scores::fair &&
          (lines_[other].regular_percent < regular::clearly || lines_[other].letters < 4);
      if (other == i) return;
      // Good text nearby speaks only for a line that reads fairly well itself.
      const int support = tallies_[other].sure_letters >= 4  ? 3
                          : score(other) > scores::excellent ? 1
                                                             : 0;
      balance += junk ? 1 : score(i) >= scores::fair ? -support : 0;
    });
    return balance >= 3;
  }

  [[nodiscard]] bool stands_alone(int i) const {
    const Tally& tally = tallies_[i];
    const TextLine& line = lines_[i];
    if (tally.letters == 0) return false;
    if (forced_ && is_shaped_like_text(line, 3) && !line.suspect) return true;
    const int doubt = line.suspect ? scores::suspicion : 0;
    if (tally.letters <= tiny) {
      if (line.suspect && tally.letters == 1) return false;
      return tally.mean() >= (sure_when_tiny + doubt) * percent &&
             tally.letters * 2 > tally.characters;
    }
    if (tally.letters <= one_word)
      return score(i) >= scores::sound + doubt && tally.mean() >= least_for_one_word * percent;
    return score(i) >=
           (is_shaped_like_text(line, one_word) ? scores::bad : scores::fair) + 2 * doubt;
  }

  // Receipts and forms set their colons in a column, far from both label and value.
  [[nodiscard]] bool is_detached_colon(int i, int label) const {
    const Box& box = lines_[i].level;
    const Box& row = lines_[label].level;
    return lines_[i].letters == 2 && tallies_[i].characters == 1 && readings_[i][0].text() == ":" &&
           box.left >= row.right && y_overlap(box, row) * 2 > lines_[label].ascent &&
           box.height() < row.height();
  }

  [[nodiscard]] bool stands_beside(int i, int sponsor) const {
    const Tally& tally = tallies_[i];
    const auto [low, tall] = std::minmax({lines_[i].ascent, lines_[sponsor].ascent});
    if (is_detached_colon(i, sponsor)) return true;
    if (tall * 2 > low * 3 || tally.characters == 0) return false;
    if (tally.letters == 0)
      return y_overlap(lines_[i].level, lines_[sponsor].level) * 2 > low &&
             score(i) >= scores::good && !lines_[i].suspect;
    // A lone stroke is a 1 or an I only if it has just the height of its neighbours.
    if (lines_[i].suspect && lines_[i].letters == 1 &&
        (tall * 7 > low * 8 || score(i) < scores::excellent))
      return false;
    const bool stacked = x_overlap(lines_[i].level, lines_[sponsor].level) > 0;
    if (!stacked && score(i) < scores::doubtful && is_amid_junk(i)) return false;
    const int doubt = lines_[i].suspect ? 2 * scores::suspicion : 0;
    const int needed = tally.letters <= tiny       ? scores::poor
                       : tally.letters <= one_word ? scores::hopeless
                                                   : 0;
    return score(i) >= needed + doubt;
  }

  const std::vector<TextLine>& lines_;
  const std::vector<Reading>& readings_;
  std::vector<Tally> tallies_;
  std::vector<bool> kept_;
  Grid grid_;
  bool forced_;
  int standard_ = 0;  // The confidence of its good lines, in percent.
};

}  // namespace

std::vector<int> discard_junk(const PageWork& work, Attempt& attempt) {
  std::vector<int> unread;
  const LayoutMode mode = work.options.layout;
  if (mode == LayoutMode::raw_line || mode == LayoutMode::line || mode == LayoutMode::word)
    return unread;
  std::vector<bool> kept =
      Jury(attempt, !work.engine.language(0).decoder.allowed_classes().empty()).verdicts();
  for (const auto& [line, initial] : attempt.initials) kept[initial] = kept[line];
  for (size_t i = 0; i < kept.size(); ++i) {
    if (kept[i]) continue;
    attempt.readings[i].clear();
    const TextLine& line = attempt.lines.all[i];
    // Joined scripts are less regular, so they must be longer to count.
    const bool long_enough = line.letters >= long_phrase &&
                             line.regular_percent >= regular::joined_script &&
                             line.box.width() > 10 * line.height();
    if ((long_enough || is_shaped_like_text(line, phrase)) && !line.suspect)
      unread.push_back(int(i));
  }
  return unread;
}

}  // namespace recto
