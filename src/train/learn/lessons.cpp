#include "train/learn/lessons.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "prepare/resample.hpp"
#include "train/learn/checksum.hpp"
#include "train/learn/ctc.hpp"
#include "train/learn/random.hpp"

namespace recto::train {
namespace {

constexpr size_t held_out_one_in = 10;
constexpr size_t most_held_out = 300;

enum class Purpose : bool { training, judging };

class Gatherer {
 public:
  Gatherer(const Intake& intake, Draft& draft, Spool& spool)
      : intake_(intake), draft_(draft), spool_(spool), height_(draft.weights().height) {}

  std::vector<SpooledLine> gather(const std::vector<std::string>& paths, Purpose purpose) {
    std::vector<SpooledLine> lines;
    const auto take = [&](TruthLine line) {
      ReadyLine ready;
      if (std::string problem = prepare(line, purpose, ready); problem.empty()) {
        lines.push_back(spool_.add(ready));
        checksum_ = checksum_of(line.pixels, line.text, checksum_ + uint32_t(purpose));
      } else {
        intake_.on_problem({std::move(line.origin), std::move(problem)});
      }
      intake_.after_line();
    };
    for (const std::string& path : paths) {
      const size_t before = lines.size();
      read_truth(path, intake_.limits, intake_.kernels, take, intake_.on_problem);
      if (lines.size() == before) {
        throw Error(Status::argument, path +
                                          ": it has no usable line; give line images with .gt.txt "
                                          "files, .lstmf files, or pages with PAGE XML or ALTO");
      }
    }
    return lines;
  }

  [[nodiscard]] uint32_t checksum() const { return checksum_; }

 private:
  // Returns why the line cannot be used, if it cannot.
  std::string prepare(const TruthLine& line, Purpose purpose, ReadyLine& ready) {
    const Point size = line.pixels.size();
    const int64_t width = (int64_t{size.x} * height_ + size.y / 2) / size.y;
    const int64_t steps = width / window;
    if (steps > most_steps) {
      return "the image is over " + std::to_string(most_steps * window / height_) +
             " times as wide as it is high; cut the line in parts";
    }
    if (steps == 0) return "the image is too narrow for a line of text; crop it to one line";
    if (purpose == Purpose::training) {
      draft_.add_characters(line.text);
      Labels labels = draft_.labels(line.text);
      if (!labels.problem.empty()) return labels.problem;
      if (const int needed = fewest_steps(labels.classes); needed > steps) {
        return "the text is too long for the image, which has room for " + std::to_string(steps) +
               " characters, not " + std::to_string(needed) +
               "; crop the image to one line, or correct the text";
      }
      ready.labels = std::move(labels.classes);
    }
    const ImageKernels& kernels = intake_.kernels.image;
    ready.pixels = with_width(kernels, with_height(kernels, line.pixels, height_), int(width));
    ready.text = line.text;
    return {};
  }

  const Intake& intake_;
  Draft& draft_;
  Spool& spool_;
  int height_;
  uint32_t checksum_ = 0;
};

// The same lines whatever the seed, so that runs can be compared.
void hold_out(Lessons& lessons) {
  Random(0).shuffle(lessons.training);
  const size_t count = std::min(lessons.training.size() / held_out_one_in, most_held_out);
  lessons.judges = count == 0 ? Judges::training : Judges::held_out;
  if (count == 0) {
    lessons.judging = lessons.training;
  } else {
    lessons.judging.assign(lessons.training.end() - ptrdiff_t(count), lessons.training.end());
    lessons.training.resize(lessons.training.size() - count);
  }
}

size_t count_seen_judges(const Lessons& lessons) {
  std::vector<uint32_t> trained;
  for (const SpooledLine& line : lessons.training) trained.push_back(line.checksum);
  std::ranges::sort(trained);
  return size_t(std::ranges::count_if(lessons.judging, [&](const SpooledLine& line) {
    return std::ranges::binary_search(trained, line.checksum);
  }));
}

// A line has given its characters to the draft before it is refused or held out.
void sort_new_characters(const Draft& draft, const Spool& spool, Lessons& lessons) {
  std::map<std::string, std::vector<int>> unseen;
  for (const std::string& character : draft.new_characters()) {
    unseen[character] = draft.labels(character).classes;
  }
  for (size_t n = 0; n < lessons.training.size() && !unseen.empty(); ++n) {
    const std::vector<int> labels = spool.read(lessons.training[n]).labels;
    std::erase_if(unseen, [&](const auto& character) {
      const std::vector<int>& codes = character.second;
      return std::search(labels.begin(), labels.end(), codes.begin(), codes.end()) != labels.end();
    });
  }
  for (const std::string& character : draft.new_characters()) {
    (unseen.contains(character) ? lessons.untaught : lessons.taught).push_back(character);
  }
}

}  // namespace

Lessons gather_lessons(const Sources& sources, const Intake& intake, Draft& draft, Spool& spool) {
  Gatherer gatherer(intake, draft, spool);
  Lessons lessons{.training = gatherer.gather(sources.training, Purpose::training),
                  .judging = gatherer.gather(sources.judging, Purpose::judging),
                  .checksum = gatherer.checksum()};
  if (sources.judging.empty()) hold_out(lessons);
  lessons.seen_judges = count_seen_judges(lessons);
  sort_new_characters(draft, spool, lessons);
  return lessons;
}

}  // namespace recto::train
