// Corrects line candidates by comparing them with their neighbours, now that they have baselines.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <optional>

#include "segment/candidates.hpp"

namespace recto {
namespace {

void merge_into(LineCandidate& host, LineCandidate& part, bool as_letters) {
  std::vector<int>& place = as_letters ? host.glyphs : host.marks;
  place.insert(place.end(), part.glyphs.begin(), part.glyphs.end());
  host.marks.insert(host.marks.end(), part.marks.begin(), part.marks.end());
  host.area += part.area;
  part.glyphs.clear();
}

void drop_empty(std::vector<LineCandidate>& candidates) {
  std::erase_if(candidates,
                [](const LineCandidate& candidate) { return candidate.glyphs.empty(); });
}

// A full stop that stands a space after the end of a line, as in a command.
bool is_stop_after(const LineCandidate& part, const LineCandidate& host) {
  const auto [narrow, wide] = std::minmax({part.box.width(), part.box.height()});
  return part.glyphs.size() == 1 && host.glyphs.size() >= 3 && part.box.left >= host.box.right &&
         narrow * 6 > host.size && wide * 5 < host.size * 2 && wide * 2 <= narrow * 3 + 1 &&
         part.area * 4 >= part.box.area() * 3 &&
         std::abs(host.baseline.at(host.box.right) - part.box.bottom) * 10 <= host.size;
}

// How far `part` is from the middle of `host`, or `unfit` if it is a separate line.
int distance_as_part(const LineCandidate& part, const LineCandidate& host, int text_size) {
  if (is_stop_after(part, host)) return host.size;
  const int shared = x_overlap(part.box, host.box.grown(host.size, 0));
  const bool overlaps = x_overlap(part.box, host.box) > std::min(part.box.width() / 2, host.size);
  const bool small = part.size * 3 < host.size * 2 && part.box.width() < host.size;
  const bool dash = part.box.width() > 3 * part.size && part.box.width() * 2 > host.size &&
                    part.box.width() < 2 * host.size &&
                    x_overlap(part.box, host.box) > -2 * host.size;
  if (part.area >= host.area || !(overlaps || dash || (small && shared > 0))) return unfit;
  if (part.size > 2 * host.size) return unfit;
  const bool host_is_line = host.box.width() > 2 * host.size || host.size < 3 * text_size;
  const bool dense = part.box.width() < int(part.glyphs.size()) * part.size * 2;
  const bool part_is_words =
      part.glyphs.size() >= 4 && dense && part.size * 2 < host.size &&
      (part.size * 4 >= text_size * 3 || (host.size > 3 * text_size && part.size * 3 > text_size));
  if (!host_is_line || part_is_words) return unfit;

  const int x =
      (std::max(part.box.left, host.box.left) + std::min(part.box.right, host.box.right)) / 2;
  const int rise = host.baseline.at(x) - (part.baseline.at(x) - part.size / 2);
  if (rise * 100 > host.size * 145 || -rise * 100 > host.size * 55) return unfit;
  const int distance = std::abs(rise - host.size / 2);
  return overlaps || small || distance * 4 < host.size ? distance : unfit;
}

}  // namespace

void split_at_gutters(const Deadline& deadline, const PreparedPage& page,
                      const std::vector<Glyph>& glyphs, const GutterDetector& gutters,
                      std::vector<LineCandidate>& candidates) {
  for (size_t i = 0; i < candidates.size(); ++i) {
    deadline.check_now_and_then(i);
    if (candidates[i].glyphs.size() <= 8 || page.rules.comb_pitch(candidates[i].box) > 0) continue;
    std::vector<Box> boxes;
    for (const int glyph : candidates[i].glyphs) boxes.push_back(glyphs[glyph].box);
    const std::optional<int> x = gutters.crossing(boxes, candidates[i].size);
    if (!x) continue;
    std::array<LineCandidate, 2> sides;
    for (const auto members : {&LineCandidate::glyphs, &LineCandidate::marks}) {
      for (const int glyph : candidates[i].*members) {
        LineCandidate& side = sides[glyphs[glyph].box.centre().x < *x ? 0 : 1];
        (side.*members).push_back(glyph);
        side.area += glyphs[glyph].area;
        side.size = candidates[i].size;
      }
    }
    if (sides[0].glyphs.empty() || sides[1].glyphs.empty()) continue;
    for (LineCandidate& side : sides) side.fit(page);
    candidates[i] = std::move(sides[0]);
    candidates.push_back(std::move(sides[1]));
  }
}

void join_collinear(const Deadline& deadline, const PreparedPage& page,
                    const std::optional<GutterDetector>& gutters,
                    std::vector<LineCandidate>& candidates) {
  const Transform deskew = deskewing(page);
  const auto end_of = [](const LineCandidate& candidate, int x) {
    const int base_y = candidate.baseline.at(x);
    return Box{x, base_y - candidate.size, x + 1, base_y};
  };
  const BoxIndex starts =
      index_of(candidates, 4 * page.text_size, [&](const LineCandidate& candidate) {
        return candidate.size * 2 > page.text_size || candidate.box.width() > 2 * candidate.size
                   ? end_of(candidate, candidate.box.left)
                   : Box{};
      });
  DisjointSets lines(candidates.size());
  for (int i = 0; i < int(candidates.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    if (starts[i].empty()) continue;
    const int size = candidates[i].size;
    const Box end = end_of(candidates[i], candidates[i].box.right);
    starts.for_each_in(
        {end.left - size / 2, end.top, end.left + 2 * size, end.bottom}, [&](int next) {
          const auto [low, tall] = std::minmax(size, candidates[next].size);
          // The bottoms of Arabic letters say little about the baseline of a short piece.
          const bool touch = (starts[next].left - end.left) * 2 < low;
          const bool are_words =
              std::min(candidates[i].box.width(), candidates[next].box.width()) > 2 * low;
          const int step =
              std::abs(starts[next].bottom - candidates[i].baseline.at(starts[next].left));
          if (next == i || tall * 2 > low * 3 || !(touch || are_words) ||
              step * 3 > (touch ? 2 : 1) * low)
            return;
          const Box gap =
              deskew(Box{end.left, end.top, std::max(starts[next].left, end.left + 1), end.bottom});
          if (!gutters || !gutters->separates(gap, size)) lines.join(i, next);
        });
  }
  for (const std::vector<int>& parts : lines.sets()) {
    for (size_t i = 1; i < parts.size(); ++i)
      merge_into(candidates[parts[0]], candidates[parts[i]], true);
    if (parts.size() == 1) continue;
    deadline.check();
    candidates[parts[0]].fit(page);
  }
  drop_empty(candidates);
}

void merge_broken_letters(const StageContext& context, const PreparedPage& page,
                          const BoxIndex& vertical_rules, std::vector<LineCandidate>& candidates) {
  const Transform deskew = deskewing(page);
  const BoxIndex reach =
      index_of(candidates, 4 * page.text_size, [](const LineCandidate& candidate) {
        return candidate.size < LineCandidate::least_size
                   ? Box{}
                   : candidate.box.grown(2 * candidate.size, candidate.size / 2);
      });
  std::vector<int> order(candidates.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, context.deadline, [&](int i) { return candidates[i].area; });
  std::vector<bool> grown(candidates.size());
  for (size_t turn = 0; turn < order.size(); ++turn) {
    context.deadline.check_now_and_then(turn);
    LineCandidate& part = candidates[order[turn]];
    const int nearest = reach.nearest_in(part.box, [&](int i) {
      const Box& line = candidates[i].box;
      const Box between{std::min(line.right, part.box.centre().x), part.box.top,
                        std::max(line.left, part.box.centre().x), part.box.bottom};
      const int distance = candidates[i].glyphs.empty()
                               ? unfit
                               : distance_as_part(part, candidates[i], page.text_size);
      return distance == unfit || between.empty() || !vertical_rules.any_in(deskew(between))
                 ? distance
                 : unfit;
    });
    if (nearest < 0) continue;
    LineCandidate& host = candidates[nearest];
    const bool alongside = distance_as_part(part, host, page.text_size) * 3 < host.size;
    if (part.area * 50 > int64_t{host.size} * host.size) host.box = united(host.box, part.box);
    if (alongside) grown[nearest] = true;
    merge_into(host, part, alongside);
  }
  context.for_some(candidates.size(), [&](size_t i) {
    if (grown[i] && !candidates[i].glyphs.empty()) candidates[i].fit(page);
  });
  drop_empty(candidates);
}

}  // namespace recto
