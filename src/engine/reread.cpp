// Spends more of the network's time where the first reading was in doubt.
#include <algorithm>
#include <array>

#include "decode/merge.hpp"
#include "engine/confidence.hpp"
#include "engine/recognise.hpp"
#include "engine/stages.hpp"

namespace recto {
namespace {

// Readings that differ in size, width and weight err in different places. The first helps most.
constexpr std::array<StripVariant, 4> for_tesseract{
    {{117, 122, 100, 0}, {89, 85, 100, 15}, {100, 115, 100, -20}, {116, 100, 140, 15}}};
constexpr std::array<StripVariant, 8> for_built_in{{{100, 125, 100, 0},
                                                    {88, 100, 100, 0},
                                                    {112, 125, 100, 15},
                                                    {100, 112, 150, -20},
                                                    {92, 120, 100, 25},
                                                    {110, 100, 130, 0},
                                                    {88, 85, 140, -10},
                                                    {104, 145, 100, 0}}};

// In line heights. The time for a small image is mostly start-up, so it can afford more.
constexpr int least_budget = 50;

// Doubtful words of one line, and the columns that show them with a word on either side.
struct DoubtfulSpan {
  LineRecord* line = nullptr;
  size_t first = 0;
  size_t last = 0;  // Exclusive.
  LineCrop crop;
  int64_t doubt = 0;
};

void add_spans(LineRecord& line, const LineCrop& whole, int doubtful_under,
               std::vector<DoubtfulSpan>& spans) {
  const Reading& words = line.reading;
  const int margin = line.shape().height() * column_one;
  const auto gap_before = [&](size_t i) {
    return (words[i - 1].right() + words[i].left()) / 2 / column_one;
  };
  if (words.empty()) spans.push_back({&line, 0, 0, whole});
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].confidence >= doubtful_under) continue;
    size_t from = i;
    size_t to = i + 1;
    while (from > 0 && words[i].left() - words[from].left() < margin) --from;
    while (to < words.size() && words[to - 1].right() - words[i].right() < margin) ++to;
    const int left = from == 0 ? whole.left : gap_before(from);
    if (spans.empty() || spans.back().line != &line || spans.back().crop.right <= left) {
      spans.push_back({&line, i, i, whole});
      spans.back().crop.left = left;
    }
    DoubtfulSpan& span = spans.back();
    span.last = i + 1;
    span.crop.right =
        std::max(to == words.size() ? whole.right : gap_before(to), span.crop.left + 1);
    // A very poor word is no likelier to be mended than a poor one.
    span.doubt += std::min(95 * percent - words[i].confidence, 60 * percent);
  }
}

// The built-in model is quick, and says too roughly where its words end for a line to be cut there.
void add_whole_line(LineRecord& line, const LineCrop& whole, int doubtful_under,
                    std::vector<DoubtfulSpan>& spans) {
  int64_t doubt = 0;
  for (const ReadWord& word : line.reading) {
    if (word.confidence < doubtful_under)
      doubt += std::min(100 * percent - word.confidence, 60 * percent);
  }
  if (doubt > 0 || line.reading.empty())
    spans.push_back({&line, 0, line.reading.size(), whole, doubt});
}

// Keeps the spans with the most doubt for each column, as far as the budget goes. Returns in how
// many variants each is to be read: the `fewest` of many spans mend more than the `most` of a few.
size_t choose_spans(std::vector<DoubtfulSpan>& spans, int64_t budget, size_t fewest, size_t most,
                    int height) {
  int64_t wanted = 0;
  for (const DoubtfulSpan& span : spans) wanted += span.crop.columns(height);
  const size_t count = wanted * int(most) <= budget ? most : fewest;
  budget /= int(count);
  sort_by(spans, [&](const DoubtfulSpan& span) {
    return -span.doubt * 100 / (span.crop.columns(height) + height);
  });
  for (const DoubtfulSpan& span : std::exchange(spans, {})) {
    if (span.crop.columns(height) > budget) continue;
    budget -= span.crop.columns(height);
    spans.push_back(span);
  }
  // From the right, so that changing one span does not move the words of the next.
  sort_by(spans, [](const DoubtfulSpan& span) { return -span.crop.left; });
  return count;
}

void revise(const DoubtfulSpan& span, std::span<Reading> others, bool calibrated) {
  Reading& words = span.line->reading;
  const auto first = words.begin() + ptrdiff_t(span.first);
  const auto last = words.begin() + ptrdiff_t(span.last);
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
    // Which lines have another script has been settled.
    if (has_unread_script(other) && !has_unread_script(words)) other = readings[0];
    readings.push_back(std::move(other));
  }
  Reading revised =
      readings.size() == 2 ? merged(readings[0], readings[1]) : voted(readings, calibrated);
  if (!revised.empty() && first != last) revised.front().space_before = first->space_before;
  words.insert(words.erase(first, last), revised.begin(), revised.end());
}

}  // namespace

PageRecord reread_doubtful_words(const PageContext& context, PageRecord page) {
  if (context.options.effort == Effort::fast) return page;
  const bool best = context.options.effort == Effort::best;
  const int height = context.engine.language(0).network.height();
  const bool built_in = context.engine.language(0).model.family().multilingual;
  const std::span<const StripVariant> variants =
      built_in ? std::span<const StripVariant>(for_built_in) : for_tesseract;
  std::vector<DoubtfulSpan> spans;
  int64_t first_reading = 0;  // In columns.
  for (LineRecord& line : page.lines) {
    const LineCrop whole = crop_of({&context, &line}, *page.script);
    first_reading += whole.columns(height);
    if (line.shape().suspect || line.shape().sign != nullptr) continue;
    if (built_in) {
      add_whole_line(line, whole, (best ? 98 : 70) * percent, spans);
    } else {
      add_spans(line, whole, (best ? 95 : 85) * percent, spans);
    }
  }
  const int64_t budget = std::max<int64_t>(
      best ? first_reading * std::ssize(variants) : first_reading * 5 / 100, least_budget * height);
  const size_t fewest = best ? variants.size() : built_in ? 2 : 1;
  const size_t count = choose_spans(spans, budget, fewest, variants.size(), height);

  std::vector<LineRequest> requests;
  for (const DoubtfulSpan& span : spans) {
    for (const StripVariant& variant : variants.first(count))
      requests.push_back({&context, span.line, span.crop.left, span.crop.right, variant});
  }
  std::vector<Reading> readings = recognise(requests);
  context.deadline.check();
  for (size_t i = 0; i < spans.size(); ++i)
    revise(spans[i], std::span(readings).subspan(i * count, count), built_in);
  return page;
}

}  // namespace recto
