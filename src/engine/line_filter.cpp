// Tells text from the pictures, stains and edges that were read along with it.
#include <algorithm>

#include "engine/confidence.hpp"
#include "engine/stages.hpp"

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
constexpr int very_bad = 10;
constexpr int bad = 25;
constexpr int poor = 30;
constexpr int doubtful = 40;
constexpr int passable = 50;
constexpr int fair = 60;
constexpr int sound = 65;
constexpr int good = 80;
constexpr int excellent = 85;
// What more is asked of a suspect line. It is doubled where the line's length or neighbours have
// already lowered the threshold.
constexpr int suspect_penalty = 15;
}  // namespace scores

// Confidences, in percent, that do not depend on the page.
constexpr int least_for_one_word = 50;
constexpr int lowest_typical = 55;
constexpr int least_when_tiny = 75;
constexpr int well_read = 80;
constexpr int plainly_read = 85;
constexpr int highest_typical = 92;

// In letters. The shorter a reading, the likelier it is to be good by chance.
constexpr int tiny = 2;
constexpr int one_word = 5;
constexpr int phrase = 8;
constexpr int long_phrase = 12;

bool is_shaped_like_text(const LineShape& line, int least_letters) {
  return line.letters >= least_letters && line.regular_percent >= regular::as_text;
}

// Rejects lines of low confidence, with a lower threshold next to accepted ones.
class LineFilter {
 public:
  // `restricted`: characters are banned, so good text may have been read with no confidence.
  LineFilter(std::span<const LineRecord> lines, bool restricted)
      : lines_(lines),
        kept_(lines.size()),
        index_(index_of(lines, 64, &LineRecord::box)),
        restricted_(restricted) {
    Histogram means(101);
    for (const LineRecord& line : lines) {
      const ConfidenceStats& stats = stats_.emplace_back(stats_of(line.reading));
      if (line.shape().regular_percent >= regular::fairly)
        means.add(stats.mean() / percent, stats.letters);
    }
    typical_confidence_ = std::clamp(means.percentile(70), lowest_typical, highest_typical);
    for (int i = 0; i < int(lines.size()); ++i) poor_lines_ += score(i) < scores::poor ? 1 : 0;
  }

  [[nodiscard]] std::vector<bool> accepted() {
    std::vector<int> to_visit;
    for (int i = 0; i < int(lines_.size()); ++i) {
      kept_[i] = (passes_alone(i) || is_clear_print(i)) &&
                 (stats_[i].confident_letters > one_word || !is_among_poor_lines(i));
      if (kept_[i]) to_visit.push_back(i);
    }
    while (!to_visit.empty()) {
      const int neighbour = to_visit.back();
      to_visit.pop_back();
      if (stats_[neighbour].letters < 2) continue;
      const Box& box = lines_[neighbour].box;
      const auto consider = [&](int i) {
        if (kept_[i] || !passes_beside(i, neighbour)) return;
        kept_[i] = true;
        if (score(i) >= scores::passable ||
            (stats_[i].letters >= long_phrase && shape(i).regular_percent >= regular::fairly))
          to_visit.push_back(i);
      };
      index_.for_each_in(box.grown(0, 2 * box.height()), consider);
      index_.for_each_in(box.grown(6 * box.height(), -box.height() / 3), consider);
    }
    if (is_noise()) kept_.assign(kept_.size(), false);
    return kept_;
  }

 private:
  [[nodiscard]] const LineShape& shape(size_t i) const { return lines_[i].shape(); }

  // Among hundreds of lines of speckle a few pass by chance. But none of them is long and sure, few
  // read well, and few have regular letters.
  [[nodiscard]] bool is_noise() const {
    constexpr size_t few_lines = 20;
    constexpr int enough_letters = 10;
    int64_t letters = 0;
    int64_t orderly = 0;
    size_t good = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const LineShape& line = shape(i);
      letters += line.letters;
      if (!kept_[i]) continue;
      if (stats_[i].confident_letters >= enough_letters && line.regular_percent >= regular::barely)
        return false;
      if (line.letters >= phrase && line.regular_percent >= regular::as_print)
        orderly += line.letters;
      good += stats_[i].mean() > well_read * percent ? 1 : 0;
    }
    return lines_.size() > few_lines && orderly * 3 < letters && good * 5 < lines_.size();
  }

  [[nodiscard]] int score(int i) const {
    return stats_[i].mean() / (typical_confidence_ * percent / 100);
  }

  // In the texture of a picture, a short word turns up now and then by chance.
  [[nodiscard]] bool is_among_poor_lines(int i) const {
    int balance = 0;
    const Box& box = lines_[i].box;
    index_.for_each_in(box.grown(3 * box.height(), 2 * box.height()), [&](int other) {
      const bool poor =
          score(other) < scores::fair &&
          (shape(other).regular_percent < regular::clearly || shape(other).letters < 4);
      if (other == i) return;
      // Good text nearby counts only for a line that reads fairly well itself.
      const int support = stats_[other].confident_letters >= 4 ? 3
                          : score(other) > scores::excellent   ? 1
                                                               : 0;
      balance += poor ? 1 : score(i) >= scores::fair ? -support : 0;
    });
    return balance >= 3;
  }

  // Print of the page's own size that reads well is text, however short and whatever its signs.
  [[nodiscard]] bool is_clear_print(int i) const {
    const LineShape& line = shape(i);
    // Dirt reads as signs, so those are believed only on a page that has little of it.
    const bool clean_page = poor_lines_ * 10 <= lines_.size();
    if ((line.suspect && poor_lines_ > 0) || (stats_[i].letters == 0 && !clean_page)) return false;
    const int size = lines_[i].source->text_size;
    if (line.height() * 10 < size * 7 || line.height() > 2 * size) return false;
    // A lone letter has a low confidence only because its case is in doubt.
    if (line.lone != LoneGlyphKind::none)
      return score(i) >= (clean_page ? scores::poor : scores::fair);
    return stats_[i].mean() >= plainly_read * percent;
  }

  [[nodiscard]] bool passes_alone(int i) const {
    const ConfidenceStats& stats = stats_[i];
    const LineShape& line = shape(i);
    if (stats.letters == 0) return false;
    if (restricted_ && is_shaped_like_text(line, 3) && !line.suspect) return true;
    const int penalty = line.suspect ? scores::suspect_penalty : 0;
    if (stats.letters <= tiny) {
      if (line.suspect && stats.letters == 1) return false;
      return stats.mean() >= (least_when_tiny + penalty) * percent &&
             stats.letters * 2 > stats.characters;
    }
    if (stats.letters <= one_word)
      return score(i) >= scores::sound + penalty && stats.mean() >= least_for_one_word * percent;
    return score(i) >=
           (is_shaped_like_text(line, one_word) ? scores::bad : scores::fair) + 2 * penalty;
  }

  // Receipts and forms set their colons in a column, far from both label and value.
  [[nodiscard]] bool is_detached_colon(int i, int label) const {
    const Box& box = lines_[i].box;
    const Box& row = lines_[label].box;
    return shape(i).letters == 2 && stats_[i].characters == 1 &&
           lines_[i].reading[0].text() == ":" && box.left >= row.right &&
           y_overlap(box, row) * 2 > shape(label).ascent && box.height() < row.height();
  }

  [[nodiscard]] bool passes_beside(int i, int neighbour) const {
    const ConfidenceStats& stats = stats_[i];
    const auto [low, tall] = std::minmax({shape(i).ascent, shape(neighbour).ascent});
    if (is_detached_colon(i, neighbour)) return true;
    if (tall * 2 > low * 3 || stats.characters == 0) return false;
    if (stats.letters == 0)
      return y_overlap(lines_[i].box, lines_[neighbour].box) * 2 > low &&
             score(i) >= scores::good && !shape(i).suspect;
    // A lone stroke is a 1 or an I only if it has just the height of its neighbours.
    if (shape(i).suspect && shape(i).letters == 1 &&
        (tall * 7 > low * 8 || score(i) < scores::excellent))
      return false;
    const bool stacked = x_overlap(lines_[i].box, lines_[neighbour].box) > 0;
    if (!stacked && score(i) < scores::doubtful && is_among_poor_lines(i)) return false;
    const int penalty = shape(i).suspect ? 2 * scores::suspect_penalty : 0;
    const int needed = stats.letters <= tiny       ? scores::poor
                       : stats.letters <= one_word ? scores::very_bad
                                                   : 0;
    return score(i) >= needed + penalty;
  }

  std::span<const LineRecord> lines_;
  std::vector<ConfidenceStats> stats_;
  std::vector<bool> kept_;
  BoxIndex index_;
  bool restricted_;
  size_t poor_lines_ = 0;
  int typical_confidence_ = 0;  // The confidence of its good lines, in percent.
};

}  // namespace

PageRecord reject_non_text(const PageContext& context, PageRecord page) {
  const LayoutMode mode = context.options.layout;
  if (mode == LayoutMode::raw_line || mode == LayoutMode::line) return page;
  // A speck that was tried as a sign says nothing about the lines around it.
  std::erase_if(page.lines, [](const LineRecord& line) {
    return line.shape().lone == LoneGlyphKind::sign && line.reading.empty();
  });
  // A sideways line is there only because it read well.
  const auto sideways =
      std::stable_partition(page.lines.begin(), page.lines.end(),
                            [](const LineRecord& line) { return line.quarter_turns == 0; });
  const bool restricted = !context.engine.language(0).decoder.allowed_classes().empty();
  const std::vector<bool> kept = LineFilter({page.lines.begin(), sideways}, restricted).accepted();
  for (size_t i = 0; i < kept.size(); ++i) page.lines[i].rejected = !kept[i];
  return page;
}

bool looks_like_text(const LineShape& line) {
  // Joined scripts are less regular, so they must be longer to count.
  const bool long_enough = line.letters >= long_phrase &&
                           line.regular_percent >= regular::joined_script &&
                           line.box.width() > 10 * line.height();
  return (long_enough || is_shaped_like_text(line, phrase)) && !line.suspect;
}

}  // namespace recto
