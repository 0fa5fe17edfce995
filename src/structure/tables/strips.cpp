// Links the phrases that stand side by side in one table.
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/tables/phrases.hpp"

namespace recto::tables {
namespace {

constexpr int steps_each_way = 5;
constexpr int rule_reach = 30;  // In units.
constexpr int link_reach = 10;

struct Link {
  int left = 0;
  int right = 0;
  int score = 0;
  Box gap;
};

// The phrases over and under one, as far as they stay on its side of the gap.
void add_column(Features& features, std::span<const Phrase> phrases, const Phrase& from,
                const Phrase& other, int unit) {
  const bool on_left = from.box.left < other.box.left;
  Tally tally;
  tally.add(from);
  int lefts = 0;
  int rights = 0;
  int centres = 0;
  int paired = 0;
  int longest_pitch = 0;
  for (const auto next : {&Phrase::above, &Phrase::below}) {
    const Phrase* last = &from;
    int steps = 0;
    for (; steps < steps_each_way && last->*next != no_phrase; ++steps) {
      const Phrase& phrase = phrases[last->*next];
      if (x_overlap(phrase.box, other.box) > 0) break;
      tally.add(phrase);
      lefts += std::abs(phrase.box.left - from.box.left) * 2 < unit ? 1 : 0;
      rights += std::abs(phrase.box.right - from.box.right) * 2 < unit ? 1 : 0;
      centres += std::abs(phrase.box.centre().x - from.box.centre().x) * 2 < unit ? 1 : 0;
      const int partner = on_left ? phrase.right : phrase.left;
      if (partner != no_phrase && x_overlap(phrases[partner].box, other.box) > 0 &&
          std::abs(phrases[partner].baseline - phrase.baseline) * 4 < unit)
        ++paired;
      longest_pitch = std::max(longest_pitch, std::abs(phrase.baseline - last->baseline));
      last = &phrase;
    }
    features.counts(steps).lengths(from.*next != no_phrase
                                       ? std::abs(phrases[from.*next].baseline - from.baseline)
                                       : 10 * unit);
  }
  tally.add_to(features);
  for (const int part : {lefts, rights, centres, paired}) features.share(part, tally.count - 1);
  features.lengths(longest_pitch);

  Tally row;
  const auto onward = on_left ? &Phrase::left : &Phrase::right;
  for (int i = from.*onward; i != no_phrase && row.count < 4; i = phrases[i].*onward)
    row.add(phrases[i]);
  features.counts(row.count, row.numeric).share(row.words, row.count);
  features.lengths(from.*onward != no_phrase ? -x_overlap(from.box, phrases[from.*onward].box)
                                             : -unit);
}

// The distances to the nearest horizontal rule over and under a point, and how many are near.
std::array<int, 3> rules_around(const Context& context, Point point) {
  const int reach = rule_reach * context.unit;
  std::array<int, 3> found{reach, reach, 0};
  const BoxIndex& rules = context.rules.horizontal;
  rules.for_each_in({point.x, point.y - reach, point.x + 1, point.y + reach}, [&](int i) {
    const int distance = rules[i].centre().y - point.y;
    int& nearest = found[distance < 0 ? 0 : 1];
    nearest = std::min(nearest, std::abs(distance));
    found[2] += std::abs(distance) * 2 < reach ? 1 : 0;
  });
  return found;
}

Features link_features(std::span<const Phrase> phrases, const Phrase& a, const Phrase& b,
                       const Context& context) {
  const int unit = context.unit;
  Features features(unit);
  features.lengths(b.box.left - a.box.right, std::abs(a.baseline - b.baseline),
                   std::abs(a.size() - b.size()));
  features.counts(std::abs(a.shade - b.shade), context.shade - std::max(a.shade, b.shade));
  add_kinds(features, a);
  add_kinds(features, b);
  add_column(features, phrases, a, b, unit);
  add_column(features, phrases, b, a, unit);

  const int y = a.box.centre().y;
  const auto in_gap = rules_around(context, {(a.box.right + b.box.left) / 2, y});
  const auto at_a = rules_around(context, {a.box.centre().x, y});
  const auto at_b = rules_around(context, {b.box.centre().x, y});
  for (size_t side = 0; side < 2; ++side) {
    features.lengths(in_gap[side], std::abs(at_a[side] - at_b[side]),
                     in_gap[side] - std::min(at_a[side], at_b[side]));
  }
  features.counts(in_gap[2], std::abs(at_a[2] - at_b[2]));
  const auto upright_rule = [&](int left, int right) {
    return ruled_down(context.rules, {left, a.box.top, right, a.baseline});
  };
  features.counts(upright_rule(a.box.right, b.box.left),
                  upright_rule(a.box.left - 6 * unit, a.box.left),
                  upright_rule(b.box.right, b.box.right + 6 * unit));
  return features;
}

std::vector<Link> find_links(std::span<const Phrase> phrases, const Context& context) {
  std::vector<Link> links;
  const auto add = [&](int left, int right) {
    const Phrase& a = phrases[left];
    const Phrase& b = phrases[right];
    const int y = (a.baseline + b.baseline) / 2;
    links.push_back(
        {left,
         right,
         context.judge.score(Question::across, link_features(phrases, a, b, context), a.box, b.box),
         {a.box.right, y, std::max(b.box.left, a.box.right + 1), y + 1}});
  };
  for (int i = 0; i < int(phrases.size()); ++i) {
    context.deadline.check_now_and_then(size_t(i));
    const Phrase& phrase = phrases[i];
    if (phrase.right != no_phrase) add(i, phrase.right);
    if (phrase.left != no_phrase && phrases[phrase.left].right != i) add(phrase.left, i);
  }
  return links;
}

// The links of one verdict that cross the same gap as a link, on one side of it.
struct Votes {
  int count = 0;
  int sum = 0;
  std::pair<int, int> nearest{INT32_MAX, -1};  // Its distance and its index.
};

// One wrong link would take a column of prose into a table, or join two tables. So one that differs
// from a link over or under it is judged again, with their scores.
int revised_score(std::span<const Phrase> phrases, std::span<const Link> links,
                  const BoxIndex& gaps, const Link& link, const Context& context) {
  const int reach = link_reach * context.unit;
  std::array<Votes, 4> votes;  // Against and for from above, and then from below.
  bool is_disputed = false;
  gaps.for_each_in(link.gap.grown(0, reach), [&](int i) {
    const Link& other = links[i];
    if (&other == &link) return;
    const int drop = other.gap.top - link.gap.top;
    Votes& side = votes[(drop > 0 ? 2 : 0) + (other.score > 0 ? 1 : 0)];
    ++side.count;
    side.sum += other.score;
    side.nearest = std::min(side.nearest, {std::abs(drop), i});
    is_disputed |= (other.score > 0) != (link.score > 0);
  });
  if (!is_disputed) return link.score;

  const Phrase& a = phrases[link.left];
  const Phrase& b = phrases[link.right];
  Features features = link_features(phrases, a, b, context);
  int sum = link.score;
  int count = 1;
  for (const Votes& side : votes) {
    sum += side.sum;
    count += side.count;
    const Link& nearest = side.count > 0 ? links[side.nearest.second] : link;
    features.counts(side.count, side.sum / std::max(side.count, 1));
    features.lengths(std::min(side.nearest.first, reach), nearest.gap.left - link.gap.left,
                     link.gap.right - nearest.gap.right);
  }
  features.counts(link.score, sum / count).share(votes[1].count + votes[3].count, count - 1);
  return context.judge.score(Question::across_again, features, a.box, b.box);
}

}  // namespace

std::vector<Strip> find_strips(const Phrases& phrases, const Context& context) {
  const std::vector<Phrase>& all = phrases.all;
  const std::vector<Link> links = find_links(all, context);
  const BoxIndex gaps = index_of(links, 8 * context.unit, &Link::gap);
  DisjointSets sets(all.size());
  std::vector<int> scores(all.size());
  for (const Link& link : links) {
    context.deadline.check_now_and_then(size_t(link.left));
    const int score = revised_score(all, links, gaps, link, context);
    if (score <= 0) continue;
    sets.join(link.left, link.right);
    scores[link.left] = scores[link.right] = score;
  }
  std::vector<Strip> strips;
  for (std::vector<int>& members : sets.sets()) {
    if (members.size() < 2) continue;
    sort_by(members, [&](int i) { return all[i].box.left; });
    Strip strip;
    int64_t sum = 0;
    std::vector<int> baselines;
    for (const int i : members) {
      strip.box = united(strip.box, all[i].box);
      baselines.push_back(all[i].baseline);
      sum += scores[i];
    }
    strip.baseline = median(std::move(baselines));
    strip.score = int(sum / int64_t(members.size()));
    strip.phrases = std::move(members);
    strips.push_back(std::move(strip));
  }
  sort_by(strips, [](const Strip& strip) { return strip.baseline; });
  return strips;
}

}  // namespace recto::tables
