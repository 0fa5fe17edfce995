#include "engine/survey.hpp"

#include <algorithm>
#include <array>

#include "engine/orientation.hpp"

namespace recto {
namespace {

constexpr size_t survey_lines = 6;

// Evidence for each of the four turns, from the attempts so far.
class Ballot {
 public:
  explicit Ballot(size_t languages) : by_language_(languages) {}

  void add(const PageWork& work, const Attempt& attempt) {
    for (size_t language = 0; language < by_language_.size() && !is_settled(); ++language) {
      const Probe ways = probe(work, attempt, survey_lines, int(language));
      const int turns =
          attempt.sheet.view.quarter_turns + (is_vertical(work.engine.language(language)) ? 1 : 0);
      count(ways.upright, turns % 4, language);
      count(ways.upside_down, (turns + 2) % 4, language);
    }
  }

  [[nodiscard]] bool is_settled() const { return winner().confidence >= 20'000; }

  [[nodiscard]] PageOrientation winner() const {
    PageOrientation survey;
    survey.quarter_turns =
        int(std::max_element(by_turns_.begin(), by_turns_.end()) - by_turns_.begin());
    survey.language =
        size_t(std::max_element(by_language_.begin(), by_language_.end()) - by_language_.begin());
    survey.confidence = lead({by_turns_.begin(), by_turns_.end()});
    survey.script_confidence = lead(by_language_);
    return survey;
  }

 private:
  // A model that meets the wrong script is sure of a word here and there, but not of most.
  void count(const Tally& tally, int turns, size_t language) {
    const int64_t share = tally.sure_letters * 100 / std::max<int64_t>(tally.characters, 1);
    const int64_t evidence =
        tally.sure_letters * std::clamp<int64_t>((share - 20) * 2, 0, 100) / 100;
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
};

}  // namespace

PageOrientation detect_orientation(const EngineCore& engine, const Raster& raster,
                                   const Deadline& deadline, bool orientation) {
  StageClock clock;
  const ReadOptions options;
  const PageWork work{engine, options, deadline, clock};
  const Attempt attempt = lay_out(work, oriented_image(work.context(), raster, {}), true);
  Ballot ballot(engine.language_count());
  if (orientation) ballot.add(work, attempt);
  if (orientation && ballot.winner().confidence < 15'000)
    ballot.add(work, turned(work, attempt, 1));

  PageOrientation survey = ballot.winner();
  survey.script = script_of(engine.language(survey.language)).name;
  survey.skew_millidegrees = attempt.sheet.view.tilt + attempt.sheet.skew;
  survey.lines =
      int(std::count_if(attempt.lines.all.begin(), attempt.lines.all.end(),
                        [](const TextLine& line) { return line.letters >= 3 && !line.suspect; }));
  deadline.check();
  return survey;
}

}  // namespace recto
