#include "engine/second_look.hpp"

#include <algorithm>
#include <array>

#include "decode/merge.hpp"
#include "engine/judge.hpp"
#include "engine/recognise.hpp"

namespace recto {
namespace {

// Another way to draw a line. Each value is a percentage.
struct Variant {
  int frame;  // Of the rows taken: more makes the letters smaller.
  int stretch;
  int blur;
  int weight;
};

// The first helps most. Readings that differ in size, width and weight err in different places;
// eight did no better than these four.
constexpr std::array<Variant, 4> variants{
    {{117, 122, 100, 0}, {89, 85, 100, 15}, {100, 115, 100, -20}, {116, 100, 140, 15}}};

struct Plan {
  int doubtful_under;  // A confidence.
  int budget_percent;  // Of the columns that the first reading took.
};

constexpr Plan normal_plan{85 * percent, 15};
constexpr Plan best_plan{95 * percent, 400};

// In line heights. A small image is mostly start-up, and can afford more.
constexpr int least_budget = 50;

// Doubtful words of one line, and the columns that show them with a word on either side.
struct Passage {
  int line = 0;
  size_t first = 0;
  size_t last = 0;  // Exclusive.
  int left = 0;
  int right = 0;
  int64_t doubt = 0;
};

void add_passages(const Attempt& attempt, int line, int doubtful_under,
                  std::vector<Passage>& passages) {
  const Reading& words = attempt.readings[line];
  const LineCrop& cut = attempt.cuts[line];
  const int margin = attempt.lines.all[line].height() * column_one;
  const auto gap_before = [&](size_t i) {
    return (words[i - 1].right() + words[i].left()) / 2 / column_one;
  };
  if (words.empty()) passages.push_back({line, 0, 0, cut.left, cut.right, 0});
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].confidence >= doubtful_under) continue;
    size_t from = i;
    size_t to = i + 1;
    while (from > 0 && words[i].left() - words[from].left() < margin) --from;
    while (to < words.size() && words[to - 1].right() - words[i].right() < margin) ++to;
    const int left = from == 0 ? cut.left : gap_before(from);
    const int right = to == words.size() ? cut.right : gap_before(to);
    if (passages.empty() || passages.back().line != line || passages.back().right <= left) {
      passages.push_back({line, i, i, left, right, 0});
    }
    Passage& passage = passages.back();
    passage.last = i + 1;
    passage.right = std::max(right, passage.left + 1);
    // A hopeless word is no better a bet than a poor one.
    passage.doubt += std::min(95 * percent - words[i].confidence, 60 * percent);
  }
}

LineRequest request_for(const PageWork& work, const Attempt& attempt, const Passage& passage,
                        const Variant& variant) {
  LineRequest request = request_for(work, attempt, passage.line);
  LineCrop& cut = request.cut;
  const int growth = percent_of(cut.above + cut.below, variant.frame - 100) / 2;
  cut = {passage.left,
         passage.right,
         cut.above + growth,
         cut.below + growth,
         percent_of(cut.stretch_percent, variant.stretch),
         percent_of(cut.blur_percent, variant.blur)};
  request.weight_percent = variant.weight;
  return request;
}

struct Choice {
  std::vector<Passage> passages;
  size_t variant_count = 0;
};

// Every variant of every passage if the budget allows. Otherwise those with the most doubt for each
// column; and unless the best is asked for, one variant of many does more than four of a few.
Choice choose_passages(const Attempt& attempt, Effort effort, int height) {
  const Plan& plan = effort == Effort::best ? best_plan : normal_plan;
  std::vector<Passage> passages;
  int64_t first_reading = 0;
  for (int line = 0; line < int(attempt.cuts.size()); ++line) {
    first_reading += attempt.cuts[line].columns(height);
    if (!attempt.lines.all[line].suspect)
      add_passages(attempt, line, plan.doubtful_under, passages);
  }
  const auto columns = [&](const Passage& passage) {
    LineCrop cut = attempt.cuts[passage.line];
    cut.left = passage.left;
    cut.right = passage.right;
    return cut.columns(height);
  };
  int64_t wanted = 0;
  for (const Passage& passage : passages) wanted += columns(passage);
  int64_t budget =
      std::max<int64_t>(first_reading * plan.budget_percent / 100, least_budget * height);
  Choice choice{
      {}, effort == Effort::best || wanted * int(variants.size()) <= budget ? variants.size() : 1};
  budget /= int(choice.variant_count);

  sort_by(passages, [&](const Passage& passage) {
    return -passage.doubt * 100 / (columns(passage) + height);
  });
  for (const Passage& passage : passages) {
    if (columns(passage) > budget) continue;
    budget -= columns(passage);
    choice.passages.push_back(passage);
  }
  // From the right, so that changing one passage does not move the words of the next.
  sort_by(choice.passages,
          [](const Passage& passage) { return std::pair(passage.line, -passage.left); });
  return choice;
}

void revise(Reading& words, const Passage& passage, std::span<Reading> others) {
  const auto first = words.begin() + ptrdiff_t(passage.first);
  const auto last = words.begin() + ptrdiff_t(passage.last);
  const int left = first == words.begin() ? INT32_MIN : (first[-1].right() + first->left()) / 2;
  const int right = last == words.end() ? INT32_MAX : (last[-1].right() + last->left()) / 2;
  std::vector<Reading> readings{{first, last}};
  for (Reading& other : others) {
    // Only the characters in doubt: the others were there for context.
    for (ReadWord& word : other) {
      std::erase_if(word.characters, [&](const ReadCharacter& character) {
        const int middle = (character.left + character.right) / 2;
        return middle < left || middle >= right;
      });
    }
    std::erase_if(other, [](const ReadWord& word) { return word.characters.empty(); });
    readings.push_back(std::move(other));
  }
  Reading revised = readings.size() == 2 ? merged(readings[0], readings[1]) : voted(readings);
  if (!revised.empty() && first != last) revised.front().space_before = first->space_before;
  words.insert(words.erase(first, last), revised.begin(), revised.end());
}

}  // namespace

void take_second_look(const PageWork& work, Attempt& attempt) {
  if (work.options.effort == Effort::fast) return;

  const auto [passages, count] =
      choose_passages(attempt, work.options.effort, work.engine.language(0).network.height());
  std::vector<LineRequest> requests;
  for (const Passage& passage : passages) {
    for (const Variant& variant : std::span(variants).first(count))
      requests.push_back(request_for(work, attempt, passage, variant));
  }
  std::vector<Reading> readings = recognise(requests);
  work.deadline.check();

  for (size_t i = 0; i < passages.size(); ++i) {
    revise(attempt.readings[passages[i].line], passages[i],
           std::span(readings).subspan(i * count, count));
  }
}

}  // namespace recto
