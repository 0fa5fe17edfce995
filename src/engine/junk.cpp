#include "engine/junk.hpp"

#include <algorithm>

#include "engine/judge.hpp"
#include "layout/grid.hpp"

namespace recto {
namespace {

bool is_shaped_like_text(const TextLine& line, int least_letters) {
  return line.letters >= least_letters && line.regular_percent >= 65;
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
      if (lines_[i].regular_percent >= 50)
        means.add(tallies_[i].mean() / percent, tallies_[i].letters);
    }

    noise_ = is_noise();
    standard_ = std::clamp(means.percentile(70), 55, 92);
  }

  [[nodiscard]] std::vector<bool> verdicts() {
    if (noise_) return kept_;
    std::vector<int> vouching;
    for (int i = 0; i < int(lines_.size()); ++i) {
      kept_[i] = stands_alone(i) && (tallies_[i].sure_letters >= 6 || !is_amid_junk(i));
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
        if (score(i) >= 50 || (tallies_[i].letters >= 12 && lines_[i].regular_percent >= 50))
          vouching.push_back(i);
      };
      grid_.for_each_in(box.grown(0, 2 * box.height()), consider);
      grid_.for_each_in(box.grown(6 * box.height(), -box.height() / 3), consider);
    }
    if (is_handful_in_noise()) kept_.assign(kept_.size(), false);
    return kept_;
  }

 private:
  [[nodiscard]] bool is_handful_in_noise() const {
    size_t kept = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
      if (kept_[i] && tallies_[i].sure_letters >= 8) return false;
      kept += kept_[i] ? 1 : 0;
    }
    return kept * 20 < lines_.size();
  }

  // Among hundreds of lines of speckle a few read well by chance, but none is long and regular.
  [[nodiscard]] bool is_noise() const {
    int64_t letters = 0;
    int64_t orderly = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
      if (tallies_[i].sure_letters >= 10 && lines_[i].regular_percent >= 40) return false;
      letters += lines_[i].letters;
      if (lines_[i].letters >= 8 && lines_[i].regular_percent >= 75) orderly += lines_[i].letters;
    }
    const auto good = std::count_if(tallies_.begin(), tallies_.end(),
                                    [](const Tally& tally) { return tally.mean() > 80 * percent; });
    return lines_.size() > 20 && orderly * 3 < letters && good * 5 < int(lines_.size());
  }

  // Its confidence, in percent of what good lines of this page have.
  [[nodiscard]] int score(int i) const { return tallies_[i].mean() / (standard_ * percent / 100); }

  // In the texture of a picture, a short word turns up now and then by chance.
  [[nodiscard]] bool is_amid_junk(int i) const {
    int balance = 0;
    const Box& box = lines_[i].level;
    grid_.for_each_in(box.grown(3 * box.height(), 2 * box.height()), [&](int other) {
      const bool junk =
          score(other) < 60 && (lines_[other].regular_percent < 70 || lines_[other].letters < 4);
      if (other == i) return;
      // Good text nearby speaks only for a line that reads fairly well itself.
      const int support = tallies_[other].sure_letters >= 4 ? 3 : score(other) > 85 ? 1 : 0;
      balance += junk ? 1 : score(i) >= 60 ? -support : 0;
    });
    return balance >= 3;
  }

  [[nodiscard]] bool stands_alone(int i) const {
    const Tally& tally = tallies_[i];
    const TextLine& line = lines_[i];
    if (tally.letters == 0) return false;
    if (forced_ && is_shaped_like_text(line, 3) && !line.suspect) return true;
    const int doubt = line.suspect ? 15 : 0;
    // The shorter a reading, the likelier it is to be good by chance.
    if (tally.letters <= 2) {
      if (line.suspect && tally.letters == 1) return false;
      return tally.mean() >= (75 + doubt) * percent && tally.letters * 2 > tally.characters;
    }
    if (tally.letters <= 5) return score(i) >= 65 + doubt && tally.mean() >= 50 * percent;
    return score(i) >= (is_shaped_like_text(line, 5) ? 25 : 60) + 2 * doubt;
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
      return y_overlap(lines_[i].level, lines_[sponsor].level) * 2 > low && score(i) >= 80 &&
             !lines_[i].suspect;
    // A lone stroke is a 1 or an I only if it has just the height of its neighbours.
    if (lines_[i].suspect && lines_[i].letters == 1 && (tall * 7 > low * 8 || score(i) < 85))
      return false;
    const bool stacked = x_overlap(lines_[i].level, lines_[sponsor].level) > 0;
    if (!stacked && score(i) < 40 && is_amid_junk(i)) return false;
    const int doubt = lines_[i].suspect ? 30 : 0;
    const int needed = tally.letters <= 2 ? 30 : tally.letters <= 5 ? 10 : 0;
    return score(i) >= needed + doubt;
  }

  const std::vector<TextLine>& lines_;
  const std::vector<Reading>& readings_;
  std::vector<Tally> tallies_;
  std::vector<bool> kept_;
  Grid grid_;
  bool forced_;
  int standard_ = 0;  // The confidence of its good lines, in percent.

  bool noise_ = false;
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
    const bool long_enough =
        line.letters >= 12 && line.regular_percent >= 25 && line.box.width() > 10 * line.height();
    if ((long_enough || is_shaped_like_text(line, 8)) && !line.suspect) unread.push_back(int(i));
  }
  return unread;
}

}  // namespace recto
