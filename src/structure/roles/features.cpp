#include "structure/roles/features.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"

namespace recto {
namespace {

constexpr int absent = -9999;

class FeatureList {
 public:
  explicit FeatureList(int unit) : unit_(unit) { values_.reserve(96); }

  template <typename... Values>
  void add(Values... values) {
    (values_.push_back(int16_t(std::clamp<int64_t>(int64_t(values), absent, -absent))), ...);
  }
  // In tenths of the unit.
  [[nodiscard]] int64_t length(int value) const { return divide_rounding(10LL * value, unit_); }
  std::vector<int16_t> take() { return std::move(values_); }

 private:
  int unit_;
  std::vector<int16_t> values_;
};

int64_t ratio(int64_t value, int64_t base) {
  return base > 0 && value > 0 ? 100 * value / base : absent;
}

void add_type(FeatureList& list, const Makeup& makeup) {
  list.add(makeup.percent(makeup.bold), makeup.percent(makeup.italic),
           makeup.percent(makeup.fixed_width), 100 * makeup.capitals / std::max(makeup.letters, 1));
}

void add_content(FeatureList& list, const Makeup& makeup) {
  list.add(makeup.percent(makeup.letters), makeup.percent(makeup.digits),
           makeup.percent(makeup.program_signs),
           100 * makeup.capitalised_words / std::max(makeup.words, 1));
}

void add_marker(FeatureList& list, const MeasuredLine& line) {
  list.add(line.marker.kind, list.length(line.marker_gap), std::min(line.like_markers, 3),
           line.in_sequence);
}

// Positive if it stands right of the middle.
int off_centre(const Box& box, int left, int right) {
  return (box.left - left - (right - box.right)) / 2;
}

// What the features of a passage and of its neighbours need to know of it.
struct Summary {
  const MeasuredLine* first = nullptr;
  const MeasuredLine* last = nullptr;
  int lines = 0;
  int size = 0;
  Box box;
  Makeup makeup;
  int widest_gap = 0;
  int short_lines = 0;  // After which the next word would have fitted.
};

Summary summary_of(std::span<const MeasuredLine> lines) {
  Summary summary;
  summary.first = &lines.front();
  summary.last = &lines.back();
  summary.lines = int(lines.size());
  int64_t sizes = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    const MeasuredLine& line = lines[i];
    summary.box = united(summary.box, line.box);
    summary.makeup += line.makeup;
    summary.widest_gap = std::max(summary.widest_gap, line.widest_gap);
    sizes += int64_t{line.size} * line.makeup.all;
    if (i + 1 < lines.size())
      summary.short_lines +=
          int(line.column_right - line.box.right > lines[i + 1].first_word_width + line.size);
  }
  summary.size = std::max(int(sizes / std::max(summary.makeup.all, 1)), 1);
  return summary;
}

void add_neighbour(FeatureList& list, const Summary& own, const Summary* other, bool is_next) {
  if (other == nullptr || !other->first->level) {
    for (int i = 0; i < 10; ++i) list.add(absent);
    return;
  }
  const Makeup& makeup = other->makeup;
  const int pitch =
      is_next ? pitch_between(*own.last, *other->first) : pitch_between(*other->last, *own.first);
  list.add(ratio(own.size, other->size), ratio(pitch, own.size), other->lines, makeup.all);
  list.add(makeup.percent(makeup.bold), makeup.percent(makeup.fixed_width),
           other->first->marker.kind, other->last->stop,
           list.length(other->box.left - own.box.left),
           list.length(other->first->text_left - own.first->text_left));
}

void add_rule(FeatureList& list, const MeasuredPage& page, const Box& box, int direction) {
  const auto distance = [&](int i) {
    const int y = page.rules[i].top;
    const int gap = direction > 0 ? y - box.bottom : box.top - y;
    return gap > -page.size / 2 ? gap : unfit;
  };
  const int rule = page.rules.nearest_in(box.grown(0, 10 * page.size), distance);
  list.add(rule < 0 ? -absent : list.length(distance(rule)),
           rule < 0 ? absent : ratio(page.rules[rule].width(), page.print.extent().width()));
}

// How much print lies wholly above or below a height, anywhere across the page, and how far away.
class VerticalOrder {
 public:
  explicit VerticalOrder(const MeasuredPage& page) : paper_(page.paper) {
    for (const Box& box : page.print.boxes()) {
      if (box.empty()) continue;
      tops_.push_back(box.top);
      bottoms_.push_back(box.bottom);
    }
    std::ranges::sort(tops_);
    std::ranges::sort(bottoms_);
  }

  void add(FeatureList& list, const Box& box, int size) const {
    const auto above = std::ranges::upper_bound(bottoms_, box.top + size / 4);
    const auto below = std::ranges::lower_bound(tops_, box.bottom - size / 4);
    list.add(above - bottoms_.begin(), tops_.end() - below);
    list.add(list.length(box.top - (above == bottoms_.begin() ? paper_.top : above[-1])),
             list.length((below == tops_.end() ? paper_.bottom : *below) - box.bottom));
  }

 private:
  Box paper_;
  std::vector<int> tops_;
  std::vector<int> bottoms_;
};

void add_place(FeatureList& list, const MeasuredPage& page, const Summary& own) {
  const MeasuredLine& first = *own.first;
  const MeasuredLine& last = *own.last;
  const Box& box = own.box;
  const Box& paper = page.paper;
  const Box& print = page.print.extent();
  list.add(first.above.kind, last.below.kind, list.length(first.above.gap),
           list.length(last.below.gap), list.length(first.above.gap - last.below.gap));
  list.add(list.length(box.width()), list.length(box.left - first.column_left),
           list.length(first.column_right - box.right), list.length(box.left - print.left),
           list.length(print.right - box.right),
           list.length(std::abs(off_centre(box, first.column_left, first.column_right))),
           list.length(std::abs(off_centre(box, paper.left, paper.right))));
  list.add(1000LL * (box.top - paper.top) / std::max(paper.height(), 1),
           1000LL * (paper.bottom - box.bottom) / std::max(paper.height(), 1));
  add_rule(list, page, first.box, -1);
  add_rule(list, page, last.box, 1);
}

}  // namespace

std::vector<int16_t> break_features(const MeasuredPage& page, size_t line) {
  const MeasuredLine& a = page.lines[line - 1];
  const MeasuredLine& b = page.lines[line];
  const int size = (a.size + b.size + 1) / 2;
  const int pitch = pitch_between(a, b);
  const int pitch_before = line > 1 ? pitch_between(page.lines[line - 2], a) : 0;
  const int pitch_after = line + 1 < page.lines.size() ? pitch_between(b, page.lines[line + 1]) : 0;
  FeatureList list(size);
  list.add(ratio(pitch, size), ratio(100LL * pitch, int64_t{size} * page.pitch_percent),
           ratio(100LL * pitch, int64_t{page.size} * page.pitch_percent),
           ratio(pitch, pitch_before), ratio(pitch, pitch_after), ratio(b.size, a.size));
  for (const MeasuredLine* one : {&a, &b}) {
    list.add(ratio(one->size, page.size), list.length(one->box.width()), one->start, one->stop,
             list.length(one->widest_gap), list.length(one->box.left - one->column_left),
             list.length(one->column_right - one->box.right));
    add_type(list, one->makeup);
    add_content(list, one->makeup);
    add_marker(list, *one);
  }
  list.add(a.makeup.percent(a.makeup.bold) - b.makeup.percent(b.makeup.bold),
           a.makeup.percent(a.makeup.fixed_width) - b.makeup.percent(b.makeup.fixed_width),
           a.line->words.back().style.bold, b.line->words.front().style.bold);

  // Whether the first word of `b` would have fitted on `a`.
  const int needed = a.box.right + size / 2 + b.first_word_width;
  list.add(list.length(a.column_right - needed), list.length(a.free_right - needed),
           list.length(b.box.right - needed));
  list.add(list.length(b.box.left - a.box.left), list.length(b.box.left - a.text_left),
           list.length(b.box.right - a.box.right),
           list.length(std::abs(b.box.centre().x - a.box.centre().x)));
  const MeasuredLine* const before = pitch_before > 0 ? &page.lines[line - 2] : nullptr;
  const MeasuredLine* const after = pitch_after > 0 ? &page.lines[line + 1] : nullptr;
  if (before != nullptr) {
    list.add(list.length(a.box.left - before->box.left), list.length(b.box.left - before->box.left),
             list.length(before->box.right - needed), before->stop, before->marker.kind);
  } else {
    list.add(absent, absent, absent, absent, absent);
  }
  if (after != nullptr) {
    list.add(list.length(after->box.left - b.box.left), list.length(after->box.left - b.text_left),
             list.length(after->box.right - needed), after->start, after->marker.kind);
  } else {
    list.add(absent, absent, absent, absent, absent);
  }
  list.add(page.rules.any_in({b.box.left, a.box.bottom - size / 3, b.box.right, b.box.top}),
           starts_like_caption(b.text), page.justified_percent, page.indented_percent,
           page.makeup.percent(page.makeup.fixed_width));
  return list.take();
}

std::vector<std::vector<int16_t>> role_features(const MeasuredPage& page,
                                                std::span<const Passage> passages) {
  std::vector<Summary> summaries;
  int largest = 1;
  for (const Passage& passage : passages) {
    summaries.push_back(
        summary_of(std::span(page.lines).subspan(passage.first, passage.end - passage.first)));
    if (summaries.back().makeup.letters >= 3) largest = std::max(largest, summaries.back().size);
  }
  const VerticalOrder order(page);
  std::vector<std::vector<int16_t>> all(passages.size());
  for (size_t i = 0; i < summaries.size(); ++i) {
    const Summary& own = summaries[i];
    const MeasuredLine& first = *own.first;
    if (!first.level) continue;
    FeatureList list(page.size);
    list.add(own.lines, own.makeup.all, 100 * own.short_lines / own.lines,
             ratio(own.size, page.size), ratio(own.size, largest),
             ratio(page.paper.height(), 100LL * own.size));
    add_type(list, own.makeup);
    add_content(list, own.makeup);
    add_marker(list, first);
    list.add(first.start, own.last->stop, list.length(own.widest_gap),
             std::min(own.makeup.confidence / std::max(own.makeup.all, 1), 85),
             first.line->words.back().style.bold, starts_like_caption(first.text),
             is_page_number(first.text));
    list.add(own.lines > 1 ? list.length(own.last->box.left - first.box.left) : absent,
             own.lines > 1 ? list.length(own.last->box.left - first.text_left) : absent);
    add_place(list, page, own);
    order.add(list, own.box, own.size);
    add_neighbour(list, own, i > 0 ? &summaries[i - 1] : nullptr, false);
    add_neighbour(list, own, i + 1 < summaries.size() ? &summaries[i + 1] : nullptr, true);
    list.add(page.makeup.percent(page.makeup.bold), page.makeup.percent(page.makeup.fixed_width),
             100LL * page.makeup.capitals / std::max(page.makeup.letters, 1), page.pitch_percent,
             ratio(page.paper.width(), page.paper.height()), page.print.boxes().size());
    all[i] = list.take();
  }
  return all;
}

}  // namespace recto
