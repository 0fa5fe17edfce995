#include "segment/mend.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <optional>

namespace recto {
namespace {

void take(Draft& host, Draft& part, bool as_letters) {
  std::vector<int>& place = as_letters ? host.glyphs : host.marks;
  place.insert(place.end(), part.glyphs.begin(), part.glyphs.end());
  host.marks.insert(host.marks.end(), part.marks.begin(), part.marks.end());
  host.area += part.area;
  part.glyphs.clear();
}

void drop_empty(std::vector<Draft>& drafts) {
  std::erase_if(drafts, [](const Draft& draft) { return draft.glyphs.empty(); });
}

// Where, in the level frame, a gutter passes through `draft`.
std::optional<int> bridge_in(const Draft& draft, const std::vector<Glyph>& glyphs,
                             const Grid& breaks) {
  Box line;
  for (const int glyph : draft.glyphs) line = united(line, glyphs[glyph].box);
  const int size = draft.size;
  const int middle = line.centre().y;
  std::optional<int> bridge;
  breaks.for_each_in(
      Box{line.left, middle, line.right, middle}.grown(-4 * size, 3 * size), [&](int near) {
        const int x = breaks[near].centre().x;
        int above = 0;
        int below = 0;
        Box channel = breaks[near];
        int room_above = INT32_MAX / 2;
        int room_below = INT32_MAX / 2;
        breaks.for_each_in(Box{x, middle, x, middle}.grown(size / 2, 12 * size), [&](int i) {
          const int drop = breaks[i].centre().y - middle;
          ++(drop < 0 ? above : below);
          int& distance = drop < 0 ? room_above : room_below;
          distance = std::min(distance, std::abs(drop));
          if (x_overlap(channel, breaks[i]) > 0)
            channel = {std::max(channel.left, breaks[i].left), 0,
                       std::min(channel.right, breaks[i].right), 1};
        });
        // A heading between two pairs of columns has more room around it than a line in them.
        const bool amid = std::min(above, below) >= 2 && room_above + room_below < 6 * size &&
                          std::abs(breaks[near].height() - size) * 3 < size;
        if (!amid && std::max(above, below) < 4) return;
        int covered = 0;
        for (const int glyph : draft.glyphs) {
          const Box& box = glyphs[glyph].box;
          if (box.height() * 2 > size && (box.width() * 3 > size || !amid))
            covered += std::max(x_overlap(box, channel), 0);
        }
        // Under the last lines of two columns, a line may well run right across.
        const bool clear =
            amid ? covered * 2 < channel.width() : covered == 0 && channel.width() > size * 2 / 3;
        if (clear) bridge = std::min(bridge.value_or(INT32_MAX), channel.centre().x);
      });
  return bridge;
}

// How far `part` is from the middle of `host`, or negative if it is a line in its own right.
int distance_as_part(const Draft& part, const Draft& host, int text_size) {
  const int shared = x_overlap(part.box, host.box.grown(host.size, 0));
  const bool overlaps = x_overlap(part.box, host.box) > std::min(part.box.width() / 2, host.size);
  const bool slight = part.size * 3 < host.size * 2 && part.box.width() < host.size;
  const bool dash = part.box.width() > 3 * part.size && part.box.width() * 2 > host.size &&
                    part.box.width() < 2 * host.size &&
                    x_overlap(part.box, host.box) > -2 * host.size;
  if (part.area >= host.area || !(overlaps || dash || (slight && shared > 0))) return -1;
  if (part.size > 2 * host.size) return -1;
  const bool host_is_line = host.box.width() > 2 * host.size || host.size < 3 * text_size;
  const bool dense = part.box.width() < int(part.glyphs.size()) * part.size * 2;
  const bool part_is_words =
      part.glyphs.size() >= 4 && dense && part.size * 2 < host.size &&
      (part.size * 4 >= text_size * 3 || (host.size > 3 * text_size && part.size * 3 > text_size));
  if (!host_is_line || part_is_words) return -1;

  const int x =
      (std::max(part.box.left, host.box.left) + std::min(part.box.right, host.box.right)) / 2;
  const int rise = host.baseline.at(x) - (part.baseline.at(x) - part.size / 2);
  if (rise * 100 > host.size * 145 || -rise * 100 > host.size * 55) return -1;
  const int distance = std::abs(rise - host.size / 2);
  return overlaps || slight || distance * 4 < host.size ? distance : -1;
}

}  // namespace

void split_bridges(const Deadline& deadline, const PreparedPage& sheet,
                   const std::vector<Glyph>& glyphs, const std::vector<Box>& breaks,
                   std::vector<Draft>& drafts) {
  const Grid grid(breaks, 4 * sheet.text_size);
  for (size_t i = 0; i < drafts.size(); ++i) {
    deadline.check_now_and_then(i);
    const std::optional<int> x =
        drafts[i].glyphs.size() > 8 ? bridge_in(drafts[i], glyphs, grid) : std::nullopt;
    if (!x) continue;
    std::array<Draft, 2> sides;
    for (const auto members : {&Draft::glyphs, &Draft::marks}) {
      for (const int glyph : drafts[i].*members) {
        Draft& side = sides[glyphs[glyph].box.centre().x < *x ? 0 : 1];
        (side.*members).push_back(glyph);
        side.area += glyphs[glyph].area;
        side.size = drafts[i].size;
      }
    }
    if (sides[0].glyphs.empty() || sides[1].glyphs.empty()) continue;
    for (Draft& side : sides) side.fit(sheet);
    drafts[i] = std::move(sides[0]);
    drafts.push_back(std::move(sides[1]));
  }
}

void join_ends(const Deadline& deadline, const PreparedPage& sheet, const Chains& chains,
               std::vector<Draft>& drafts) {
  const Transform level = level_frame(sheet);
  const Grid breaks(chains.breaks, 4 * sheet.text_size);
  const auto end_of = [](const Draft& draft, int x) {
    const int foot = draft.baseline.at(x);
    return Box{x, foot - draft.size, x + 1, foot};
  };
  const Grid starts = grid_of(drafts, 4 * sheet.text_size, [&](const Draft& draft) {
    return draft.size * 2 > sheet.text_size || draft.box.width() > 2 * draft.size
               ? end_of(draft, draft.box.left)
               : Box{};
  });
  DisjointSets lines(drafts.size());
  for (int i = 0; i < int(drafts.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    if (starts[i].empty()) continue;
    const int size = drafts[i].size;
    const Box end = end_of(drafts[i], drafts[i].box.right);
    starts.for_each_in(
        {end.left - size / 2, end.top, end.left + 2 * size, end.bottom}, [&](int next) {
          const auto [low, tall] = std::minmax(size, drafts[next].size);
          // The feet of Arabic letters say little about the baseline of a short piece.
          const bool touch = (starts[next].left - end.left) * 2 < low;
          const bool are_words =
              std::min(drafts[i].box.width(), drafts[next].box.width()) > 2 * low;
          const int step = std::abs(starts[next].bottom - drafts[i].baseline.at(starts[next].left));
          if (next == i || tall * 2 > low * 3 || !(touch || are_words) ||
              step * 3 > (touch ? 2 : 1) * low)
            return;
          const Box gap =
              level(Box{end.left, end.top, std::max(starts[next].left, end.left + 1), end.bottom});
          const bool parted = breaks.any_in(gap.grown(size / 4, 3 * size)) ||
                              (chains.gutters && chains.gutters->run_through(gap, size));
          if (!parted) lines.join(i, next);
        });
  }
  for (const std::vector<int>& parts : lines.sets()) {
    for (size_t i = 1; i < parts.size(); ++i) take(drafts[parts[0]], drafts[parts[i]], true);
    if (parts.size() == 1) continue;
    deadline.check();
    drafts[parts[0]].fit(sheet);
  }
  drop_empty(drafts);
}

void absorb_parts(const StageContext& context, const PreparedPage& sheet,
                  const Grid& vertical_rules, std::vector<Draft>& drafts) {
  const Transform level = level_frame(sheet);
  const Grid reach = grid_of(drafts, 4 * sheet.text_size, [](const Draft& draft) {
    return draft.size < Draft::least_size ? Box{} : draft.box.grown(2 * draft.size, draft.size / 2);
  });
  std::vector<int> order(drafts.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, context.deadline, [&](int i) { return drafts[i].area; });
  std::vector<int> grown;
  for (size_t turn = 0; turn < order.size(); ++turn) {
    context.deadline.check_now_and_then(turn);
    Draft& part = drafts[order[turn]];
    std::pair<int, int> nearest{INT32_MAX, -1};
    reach.for_each_in(part.box, [&](int i) {
      const int distance =
          drafts[i].glyphs.empty() ? -1 : distance_as_part(part, drafts[i], sheet.text_size);
      const Box& line = drafts[i].box;
      const Box between{std::min(line.right, part.box.centre().x), part.box.top,
                        std::max(line.left, part.box.centre().x), part.box.bottom};
      if (distance >= 0 && (between.empty() || !vertical_rules.any_in(level(between))))
        nearest = std::min(nearest, {distance, i});
    });
    if (nearest.second < 0) continue;
    Draft& host = drafts[nearest.second];
    const bool alongside = nearest.first * 3 < host.size;
    if (part.area * 50 > int64_t{host.size} * host.size) host.box = united(host.box, part.box);
    if (alongside) grown.push_back(nearest.second);
    take(host, part, alongside);
  }
  std::sort(grown.begin(), grown.end());
  grown.erase(std::unique(grown.begin(), grown.end()), grown.end());
  context.for_some(grown.size(), [&](size_t i) {
    if (!drafts[grown[i]].glyphs.empty()) drafts[grown[i]].fit(sheet);
  });
  drop_empty(drafts);
}

}  // namespace recto
