// Stacks strips into the areas of tables, and then takes in the lines at their edges.
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/tables/phrases.hpp"

namespace recto::tables {
namespace {

constexpr int no_strip = -1;
constexpr int strip_reach = 24;  // In units.
constexpr int edge_reach = 6;
constexpr size_t most_compared = 48;  // Phrases.

using Group = std::vector<const Phrase*>;

Tally tally_of(const Group& group) {
  Tally tally;
  for (const Phrase* phrase : group) tally.add(*phrase);
  return tally;
}

Box box_of(const Group& group) {
  return box_around(group, [](const Phrase* phrase) { return phrase->box; });
}

// How well `group` keeps to the columns of `model`.
void add_fit(Features& features, const Group& group, const Group& model, int unit) {
  int aligned = 0;
  int outside = 0;
  int bridging = 0;
  for (const Phrase* phrase : group) {
    const Box& box = phrase->box;
    int offset = INT32_MAX;
    int first_right = INT32_MAX;
    int last_left = INT32_MIN;
    for (const Phrase* other : model) {
      if (x_overlap(box, other->box) <= 0) continue;
      offset = std::min({offset, std::abs(box.left - other->box.left),
                         std::abs(box.right - other->box.right),
                         std::abs(box.centre().x - other->box.centre().x)});
      first_right = std::min(first_right, other->box.right);
      last_left = std::max(last_left, other->box.left);
    }
    aligned += offset <= unit / 3 ? 1 : 0;
    outside += offset == INT32_MAX ? 1 : 0;
    bridging += last_left > first_right ? 1 : 0;
  }
  for (const int part : {aligned, outside, bridging}) features.share(part, int(group.size()));
}

class AreaFinder {
 public:
  AreaFinder(const Phrases& phrases, std::span<const Strip> strips, const Context& context)
      : phrases_(phrases),
        strips_(strips),
        context_(context),
        unit_(context.unit),
        index_(index_of(strips, 16 * unit_, &Strip::box)),
        in_strip_(phrases.all.size()) {
    for (int i = 0; i < int(strips.size()); ++i) {
      context.deadline.check_now_and_then(size_t(i));
      above_.push_back(next_strip(i, -1));
      below_.push_back(next_strip(i, 1));
      for (const int phrase : strips[i].phrases) in_strip_[phrase] = true;
    }
  }

  [[nodiscard]] std::vector<Area> areas() const {
    DisjointSets sets(strips_.size());
    // Strips are in order from the top, so a set is named by its first.
    std::vector<std::pair<int, int>> pairs;
    for (int i = 0; i < int(strips_.size()); ++i) {
      if (below_[i] != no_strip) pairs.emplace_back(i, below_[i]);
      if (above_[i] != no_strip && below_[above_[i]] != i) pairs.emplace_back(above_[i], i);
    }
    std::ranges::sort(pairs);
    for (const auto& [upper, lower] : pairs) {
      context_.deadline.check_now_and_then(size_t(upper));
      if (joins(sets.find(upper), upper, lower)) sets.join(upper, lower);
    }
    std::vector<Area> found;
    for (const std::vector<int>& members : sets.sets()) {
      context_.deadline.check();
      Box box = box_around(members, [&](int i) { return strips_[i].box; });
      int64_t sum = 0;
      for (const int i : members) sum += strips_[i].score;
      for (const int direction : {-1, 1}) box = widened(box, members, direction);
      box = grown(box, members, -1);
      box = grown(box, members, 1);
      found.push_back({box, int(sum / int64_t(members.size()))});
    }
    sort_by(found, [](const Area& area) { return -area.box.area(); });
    return found;
  }

 private:
  [[nodiscard]] int next_strip(int from, int direction) const {
    const Strip& strip = strips_[from];
    const int far = strip.baseline + direction * strip_reach * unit_;
    const Box zone{strip.box.left, std::min(strip.baseline, far), strip.box.right,
                   std::max(strip.baseline, far)};
    return index_.nearest_in(zone, [&](int i) {
      const int distance = (strips_[i].baseline - strip.baseline) * direction;
      return distance > 0 ? distance : unfit;
    });
  }

  void add_strip(Group& group, int strip) const {
    for (const int i : strips_[strip].phrases) {
      if (group.size() < most_compared) group.push_back(&phrases_.all[i]);
    }
  }

  // A strip, and the next two in one direction if they are near.
  [[nodiscard]] Group with_neighbours(int strip, std::span<const int> next) const {
    Group group;
    for (int count = 0; count < 3; ++count, strip = next[strip]) {
      add_strip(group, strip);
      if (pitch(strip, next) > 5 * unit_) break;
    }
    return group;
  }

  [[nodiscard]] int pitch(int strip, std::span<const int> next) const {
    return next[strip] == no_strip
               ? strip_reach * unit_
               : std::abs(strips_[next[strip]].baseline - strips_[strip].baseline);
  }

  // Those whose middle is at a height in the zone, from the top.
  [[nodiscard]] Group phrases_in(const Box& zone) const {
    std::vector<std::pair<int, int>> found;
    phrases_.index.for_each_in(zone, [&](int i) {
      const int y = phrases_.index[i].centre().y;
      if (y >= zone.top && y < zone.bottom) found.emplace_back(phrases_.all[i].baseline, i);
    });
    std::ranges::sort(found);
    Group group;
    for (const auto& [baseline, i] : found) group.push_back(&phrases_.all[i]);
    return group;
  }

  [[nodiscard]] int ruled(const Box& span, int one_y, int other_y) const {
    return ruled_across(context_.rules, {span.left, std::min(one_y, other_y), span.right,
                                         std::max(one_y, other_y)});
  }

  // `first` is the top of the table that `upper` is in.
  [[nodiscard]] bool joins(int first, int upper, int lower) const {
    const Strip& a = strips_[upper];
    const Strip& b = strips_[lower];
    Group own_a;
    Group own_b;
    add_strip(own_a, upper);
    add_strip(own_b, lower);
    const Group over = with_neighbours(upper, above_);
    const Group under = with_neighbours(lower, below_);
    Features features(unit_);
    const int step = b.baseline - a.baseline;
    const int before = pitch(upper, above_);
    const int after = pitch(lower, below_);
    features.lengths(step, b.box.top - a.box.bottom, before, after, step - before, step - after,
                     step - std::min(before, after), a.box.height(), b.box.height());
    features.lengths(own_a[0]->size() - own_b[0]->size());
    features.counts(int(own_a.size()) - int(own_b.size()), a.score, b.score);
    features.counts(context_.shade - own_a[0]->shade, context_.shade - own_b[0]->shade);
    Group head;
    add_strip(head, first);
    const auto is_in_head = [&](const Phrase* phrase) {
      return std::ranges::count(head, phrase->hash, &Phrase::hash) > 0;
    };
    features.share(std::ranges::count_if(own_b, is_in_head), std::ssize(own_b));
    features.lengths(a.baseline - strips_[first].baseline, b.box.left - strips_[first].box.left,
                     b.box.right - strips_[first].box.right);
    add_fit(features, own_b, head, unit_);
    add_fit(features, own_b, over, unit_);
    add_fit(features, own_a, under, unit_);
    add_fit(features, under, over, unit_);
    add_fit(features, over, under, unit_);
    for (const Group* group : std::array<const Group*, 4>{&own_a, &own_b, &over, &under}) {
      const Tally tally = tally_of(*group);
      features.counts(tally.count)
          .share(tally.numeric, tally.count)
          .share(tally.decimal, tally.count);
      features.share(tally.words, tally.count)
          .share(tally.small_starts, tally.count)
          .share(tally.colons, tally.count);
    }
    const Box top = box_of(over);
    const Box bottom = box_of(under);
    features.lengths(bottom.left - top.left, bottom.right - top.right, b.box.left - a.box.left,
                     b.box.right - a.box.right);

    const Box both = united(top, bottom);
    Group between = phrases_in({both.left, a.box.bottom, both.right, b.box.top});
    between.resize(std::min(between.size(), most_compared));
    add_between(features, between, a, b, both);
    add_fit(features, between, over, unit_);
    add_fit(features, between, under, unit_);

    const int from = a.box.bottom - unit_ / 2;
    const int to = b.box.top + unit_ / 2;
    features.counts(ruled(both, from, to), ruled(both, from, std::min(from + 2 * unit_, to)),
                    ruled(both, std::max(from, to - 2 * unit_), to),
                    ruled(both, a.box.top - 2 * unit_, a.box.top),
                    ruled(both, b.box.bottom, b.box.bottom + 2 * unit_), ruled(both, top.top, from),
                    ruled(both, b.box.bottom + 2 * unit_, bottom.bottom + 2 * unit_));
    const auto upright = [&](int y) {
      return ruled_down(context_.rules, {both.left - 2 * unit_, y, both.right + 2 * unit_, y + 1});
    };
    features.counts(upright(a.baseline), upright(b.baseline),
                    std::min({upright((3 * from + to) / 4), upright((from + to) / 2),
                              upright((from + 3 * to) / 4)}));
    return context_.judge.score(Question::down, features, a.box, b.box) > 0;
  }

  // Lines that are in no strip: the rest of a cell or the label of a section, or else a heading.
  void add_between(Features& features, const Group& between, const Strip& a, const Strip& b,
                   const Box& both) const {
    int widest_blank = 0;
    int last = a.box.bottom;
    int widest = 0;
    int largest = 0;
    for (const Phrase* phrase : between) {
      widest_blank = std::max(widest_blank, phrase->box.top - last);
      last = std::max(last, phrase->box.bottom);
      widest = std::max(widest, phrase->box.width());
      largest = std::max(largest, phrase->size());
    }
    const Phrase none;
    const Phrase& first = between.empty() ? none : *between.front();
    const Phrase& final = between.empty() ? none : *between.back();
    features.counts(between.size(), first.start, final.start, final.stop, final.is_numbered,
                    final.words);
    features.share(widest, both.width()).share(largest, phrases_.all[a.phrases[0]].size());
    features.lengths(std::max(widest_blank, b.box.top - last), b.box.top - last,
                     between.empty() ? 0 : first.box.top - a.box.bottom,
                     between.empty() ? 0 : final.box.left - both.left);
  }

  // With the nearest column of text on its left (-1) or right (1), if that was wrongly left out.
  [[nodiscard]] Box widened(const Box& box, std::span<const int> members, int direction) const {
    Group beside;
    int level = 0;
    int linked = 0;
    for (const int i : members) {
      const std::vector<int>& own = strips_[i].phrases;
      const int next =
          direction > 0 ? phrases_.all[own.back()].right : phrases_.all[own.front()].left;
      if (next == no_phrase || x_overlap(phrases_.all[next].box, box) > 0) continue;
      beside.push_back(&phrases_.all[next]);
      level += std::abs(beside.back()->baseline - strips_[i].baseline) * 4 < unit_ ? 1 : 0;
      linked += in_strip_[next] ? 1 : 0;
    }
    const int count = int(beside.size());
    if (count < 2) return box;
    const Box nearest = (*std::ranges::max_element(beside, {}, [&](const Phrase* phrase) {
                          return x_overlap(phrase->box, box);
                        }))->box;
    std::erase_if(beside,
                  [&](const Phrase* phrase) { return x_overlap(phrase->box, nearest) <= 0; });
    const Box column = box_of(beside);

    Features features(unit_);
    features.counts(direction, members.size(), strips_[members[0]].phrases.size());
    features.share(count, std::ssize(members)).share(level, count).share(linked, count);
    features.share(std::ssize(beside), count).share(column.width(), box.width());
    features.share(std::ssize(phrases_in({column.left, box.top, column.right, box.bottom})),
                   std::ssize(beside));
    features.lengths(-x_overlap(box, column), column.top - box.top, box.bottom - column.bottom);
    tally_of(beside).add_to(features);
    const Box level_column{column.left, box.top, column.right, box.bottom};
    for (const int vertical : {-1, 1}) {
      const Group beyond = line_beyond(level_column, vertical);
      const Box next = box_of(beyond);
      features.lengths(beyond.empty() ? edge_reach * unit_ : -y_overlap(box, next));
      features.counts(!beyond.empty() && x_overlap(next, box) > 0);
    }
    const Box gap{std::min(box.right, column.right), box.top, std::max(box.left, column.left),
                  box.bottom};
    for (const Box& span : {box, gap, column})
      features.counts(ruled(span, box.top - 2 * unit_, box.bottom + 2 * unit_));
    features.counts(ruled_down(context_.rules, gap), ruled_down(context_.rules, box));
    return context_.judge.score(Question::side, features, box, column) > 0 ? united(box, column)
                                                                           : box;
  }

  // The nearest line over (-1) or under (1) the box.
  [[nodiscard]] Group line_beyond(const Box& box, int direction) const {
    const int reach = edge_reach * unit_;
    Group group = phrases_in({box.left, direction > 0 ? box.bottom : box.top - reach, box.right,
                              direction > 0 ? box.bottom + reach : box.top});
    if (group.empty()) return group;
    const int nearest = (direction > 0 ? group.front() : group.back())->baseline;
    std::erase_if(group, [&](const Phrase* phrase) {
      return std::abs(phrase->baseline - nearest) * 2 > unit_;
    });
    sort_by(group, [](const Phrase* phrase) { return phrase->box.left; });
    group.resize(std::min(group.size(), most_compared));
    return group;
  }

  // `members` are the area's strips, from the top.
  [[nodiscard]] Box grown(Box box, std::span<const int> members, int direction) const {
    Group model;
    Group last;
    add_strip(last, direction > 0 ? members.back() : members.front());
    for (size_t i = 0; i < std::min<size_t>(members.size(), 5); ++i)
      add_strip(model, members[direction > 0 ? members.size() - 1 - i : i]);
    std::vector<int> pitches;
    for (size_t i = 1; i < members.size(); ++i)
      pitches.push_back(strips_[members[i]].baseline - strips_[members[i - 1]].baseline);
    const int least_pitch = percentile(pitches, 0);
    const int usual_pitch = median(pitches);
    const Box core = box;
    const int inner_rules = ruled(core, core.top, core.bottom);

    for (int step = 0;; ++step) {
      const Group line = line_beyond(box, direction);
      if (line.empty()) return box;
      Text text;
      for (const Phrase* phrase : line) text.append(*phrase);
      const Group next = line_beyond(united(box, text.box), direction);
      const int gap = -y_overlap(box, text.box);
      const int next_gap = next.empty() ? edge_reach * unit_ : -y_overlap(text.box, box_of(next));
      const int pitch = gap + unit_ * 5 / 4;

      Features features(unit_);
      features.counts(direction, step, members.size(), line.size(), last.size(), next.size(),
                      text.is_numbered);
      features.lengths(gap, next_gap, gap - next_gap, pitch - least_pitch, pitch - usual_pitch,
                       usual_pitch);
      features.lengths(text.box.left - box.left, text.box.right - box.right,
                       std::abs(text.box.centre().x - box.centre().x),
                       text.size() - last[0]->size());
      features.share(text.box.width(), box.width()).share(box_of(next).width(), box.width());
      features.counts(context_.shade - text.shade, std::abs(text.shade - last[0]->shade));
      add_kinds(features, text);
      add_fit(features, line, model, unit_);
      add_fit(features, line, last, unit_);
      add_fit(features, next, model, unit_);
      const Tally edge = tally_of(last);
      features.share(edge.numeric, edge.count).share(edge.words, edge.count);
      add_wrapping(features, *line[0], model, direction);

      const int inside = direction > 0 ? box.bottom - unit_ / 2 : box.top + unit_ / 2;
      const int middle = text.box.centre().y;
      const auto beyond = [&](int units) {
        return ruled(box, middle, middle + direction * units * unit_);
      };
      const int opposite = direction > 0 ? core.top : core.bottom;
      features.counts(ruled(box, inside, middle), ruled(text.box, inside, middle), beyond(2),
                      beyond(4), beyond(10), inner_rules,
                      ruled(box, opposite, opposite - direction * 3 * unit_),
                      ruled(box, direction > 0 ? core.bottom : core.top, middle));
      for (const int y : {middle, inside})
        features.counts(
            ruled_down(context_.rules, {box.left - 2 * unit_, y, box.right + 2 * unit_, y + 1}));
      if (context_.judge.score(Question::edge, features, core, text.box) <= 0) return box;
      box = united(box, text.box);
      last = line;
    }
  }

  // Whether the phrase and its neighbour in the table could be two lines of one cell.
  void add_wrapping(Features& features, const Phrase& phrase, const Group& model,
                    int direction) const {
    const int neighbour = direction > 0 ? phrase.above : phrase.below;
    const Phrase& inner = neighbour != no_phrase ? phrases_.all[neighbour] : phrase;
    const Phrase& upper = direction > 0 ? inner : phrase;
    const Phrase& lower = direction > 0 ? phrase : inner;
    int widest = std::max(upper.box.width(), lower.box.width());
    for (const Phrase* other : model) {
      if (x_overlap(other->box, inner.box) > 0) widest = std::max(widest, other->box.width());
    }
    features.counts(upper.stop, lower.start, inner.is_numeric());
    features.lengths(lower.baseline - upper.baseline, lower.box.left - upper.box.left,
                     widest - upper.box.width() - lower.first_word_width);
  }

  const Phrases& phrases_;
  std::span<const Strip> strips_;
  const Context& context_;
  int unit_;
  BoxIndex index_;
  std::vector<bool> in_strip_;  // For each phrase.
  std::vector<int> above_;
  std::vector<int> below_;
};

}  // namespace

std::vector<Area> find_areas(const Phrases& phrases, std::span<const Strip> strips,
                             const Context& context) {
  return AreaFinder(phrases, strips, context).areas();
}

}  // namespace recto::tables
