#include "engine/detect_orientation.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "engine/orientation.hpp"

namespace recto {
namespace {

constexpr size_t sample_lines = 6;

// Evidence for each of the four turns, from the samples so far.
class OrientationVotes {
 public:
  explicit OrientationVotes(size_t languages) : by_language_(languages) {}

  void add(const PageContext& context, const PageRecord& page) {
    for (size_t language = 0; language < by_language_.size() && !is_settled(); ++language) {
      const ConfidenceBothWays ways = sample_both_ways(context, page, sample_lines, int(language));
      const int turns =
          page.source->image.quarter_turns + (context.engine.language(language).vertical ? 1 : 0);
      count(ways.upright, turns % 4, language);
      count(ways.upside_down, (turns + 2) % 4, language);
    }
  }

  [[nodiscard]] bool is_settled() const { return winner().confidence >= 20'000; }

  [[nodiscard]] size_t best_language() const {
    return size_t(std::ranges::max_element(by_language_) - by_language_.begin());
  }
  [[nodiscard]] const ConfidenceStats& best_sample() const { return best_sample_; }

  [[nodiscard]] PageOrientation winner() const {
    PageOrientation found;
    found.quarter_turns =
        int(std::max_element(by_turns_.begin(), by_turns_.end()) - by_turns_.begin());
    found.confidence = lead({by_turns_.begin(), by_turns_.end()});
    found.script_confidence = lead(by_language_);
    return found;
  }

 private:
  // A model that meets the wrong script is sure of a word here and there, but not of most.
  void count(const ConfidenceStats& stats, int turns, size_t language) {
    const int64_t share = stats.confident_letters * 100 / std::max<int64_t>(stats.characters, 1);
    const int64_t evidence =
        stats.confident_letters * std::clamp<int64_t>((share - 20) * 2, 0, 100) / 100;
    if (evidence > by_language_[best_language()]) best_sample_ = stats;
    by_turns_[turns] = std::max(by_turns_[turns], evidence);
    by_language_[language] = std::max(by_language_[language], evidence);
  }

  static int lead(std::vector<int64_t> evidence) {
    evidence.push_back(0);
    std::sort(evidence.rbegin(), evidence.rend());
    return int(std::clamp<int64_t>((evidence[0] - 2 * evidence[1]) * 400, 0, 30'000));
  }

  std::array<int64_t, 4> by_turns_{};
  std::vector<int64_t> by_language_;
  ConfidenceStats best_sample_;
};

}  // namespace

PageOrientation detect_orientation(const EngineCore& engine, const Raster& raster,
                                   const Deadline& deadline, bool orientation) {
  const PageContext context(engine, {}, deadline);
  const PageRecord page =
      orientation ? segment_raster(context, raster)
                  : segment_page(context, oriented_image(context.for_stage(), raster, {}),
                                 *engine.language(0).script, {.may_turn = true});
  OrientationVotes votes(engine.language_count());
  if (orientation) votes.add(context, page);
  if (orientation && votes.winner().confidence < 15'000)
    votes.add(context, turned(context, page, 1));

  PageOrientation found = votes.winner();
  const Language& best = engine.language(votes.best_language());
  const ScriptProfile* const other = votes.best_sample().other_script();
  found.script = (other != nullptr ? other : best.script)->report_name();
  found.language = other != nullptr ? split(other->languages)[0] : best.name;
  found.skew_millidegrees = page.source->image.tilt + page.source->skew;
  found.lines = int(std::ranges::count_if(page.source->lines, [](const LineShape& line) {
    return line.letters >= 3 && !line.suspect;
  }));
  deadline.check();
  return found;
}

}  // namespace recto
