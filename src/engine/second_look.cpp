#include "engine/second_look.hpp"

#include <algorithm>
#include <array>

#include "decode/merge.hpp"
#include "engine/judge.hpp"
#include "engine/recognise.hpp"
#include "engine/tune.hpp"

namespace recto {
namespace {

// Another way to draw a line. Each value is a percentage.
struct Variant {
  int frame;  // Of the rows taken: more makes the letters smaller.
  int stretch;
  int blur;
  int weight;
};

struct Plan {
  int doubtful_under;  // A confidence.
  int budget_percent;  // Of the columns that the first reading took.
  std::vector<Variant> variants;
};

Plan plan_for(Effort effort) {
  std::vector<Variant> all{{TUNE(F1, 117), TUNE(S1, 122), TUNE(B1, 100), TUNE(W1, 0)},
                           {TUNE(F2, 89), TUNE(S2, 85), TUNE(B2, 100), TUNE(W2, 15)},
                           {TUNE(F3, 100), TUNE(S3, 115), TUNE(B3, 100), TUNE(W3, -20)},
                           {TUNE(F4, 116), TUNE(S4, 100), TUNE(B4, 140), TUNE(W4, 15)}};
  if (effort == Effort::best) return {TUNE(BDOUBT, 93) * percent, TUNE(BBUDGET, 400), all};
  all.resize(TUNE(NV, 1));
  return {TUNE(DOUBT, 80) * percent, TUNE(BUDGET, 16), all};
}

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
  const Cut& cut = attempt.cuts[line];
  const int context = attempt.lines.all[line].height() * column_one * TUNE(CTX, 100) / 100;
  const auto gap_before = [&](size_t i) {
    return (words[i - 1].right() + words[i].left()) / 2 / column_one;
  };
  if (words.empty()) passages.push_back({line, 0, 0, cut.left, cut.right, 0});
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].confidence >= doubtful_under) continue;
    size_t from = i;
    size_t to = i + 1;
    while (from > 0 && words[i].left() - words[from].left() < context) --from;
    while (to < words.size() && words[to - 1].right() - words[i].right() < context) ++to;
    const int left = from == 0 ? cut.left : gap_before(from);
    const int right = to == words.size() ? cut.right : gap_before(to);
    if (passages.empty() || passages.back().line != line || passages.back().right <= left) {
      passages.push_back({line, i, i, left, right, 0});
    }
    Passage& passage = passages.back();
    passage.last = i + 1;
    passage.right = std::max(right, passage.left + 1);
    passage.doubt += std::min(95 * percent - words[i].confidence, TUNE(CAP, 60) * percent);
  }
}

LineRequest request_for(const PageWork& work, const Attempt& attempt, const Passage& passage,
                        const Variant& variant) {
  LineRequest request = request_for(work, attempt, passage.line);
  Cut& cut = request.cut;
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

// The most doubt for each column, until the budget is spent.
std::vector<Passage> choose_passages(const Attempt& attempt, const Plan& plan, int height) {
  std::vector<Passage> passages;
  int64_t budget = 0;
  for (int line = 0; line < int(attempt.cuts.size()); ++line) {
    budget += attempt.cuts[line].columns(height);
    if (!attempt.lines.all[line].suspect)
      add_passages(attempt, line, plan.doubtful_under, passages);
  }
  // A small image is mostly start-up, and can afford more.
  budget =
      (budget * plan.budget_percent / 100 + TUNE(FLOOR, 20) * height) / int(plan.variants.size());
  const auto columns = [&](const Passage& passage) {
    Cut cut = attempt.cuts[passage.line];
    cut.left = passage.left;
    cut.right = passage.right;
    return cut.columns(height);
  };
  sort_by(passages, [&](const Passage& passage) {
    return -passage.doubt * 100 / (columns(passage) + height);
  });
  std::vector<Passage> chosen;
  for (const Passage& passage : passages) {
    if (columns(passage) > budget) continue;
    budget -= columns(passage);
    chosen.push_back(passage);
  }
  // From the right, so that changing one passage does not move the words of the next.
  sort_by(chosen, [](const Passage& passage) { return std::pair(passage.line, -passage.left); });
  return chosen;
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

  const Plan plan = plan_for(work.options.effort);
  const auto passages = choose_passages(attempt, plan, work.engine.language(0).network.height());
  std::vector<LineRequest> requests;
  for (const Passage& passage : passages) {
    for (const Variant& variant : plan.variants)
      requests.push_back(request_for(work, attempt, passage, variant));
  }
  std::vector<Reading> readings = recognise(requests);
  work.watch.check();
  const size_t count = plan.variants.size();
  for (size_t i = 0; i < passages.size(); ++i) {
    revise(attempt.readings[passages[i].line], passages[i],
           std::span(readings).subspan(i * count, count));
  }
}

}  // namespace recto
