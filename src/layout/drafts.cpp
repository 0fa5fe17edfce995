#include "layout/drafts.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "engine/tune.hpp"
#include "layout/chains.hpp"

namespace recto {
namespace {

constexpr int least_line_size = 4;

void append(std::vector<int>& to, const std::vector<int>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

Draft draft_of(const std::vector<Fragment>& fragments, const std::vector<int>& chain) {
  Draft draft;
  int64_t sizes = 0;
  for (const int i : chain) {
    append(draft.glyphs, fragments[i].glyphs);
    append(draft.marks, fragments[i].marks);
    draft.area += fragments[i].area;
    sizes += fragments[i].size() * fragments[i].area;
  }
  draft.size = int(divide_rounding(sizes, draft.area));
  return draft;
}

void fit(const Sheet& sheet, Draft& draft) {
  std::vector<Box> letters;
  for (const int glyph : draft.glyphs) {
    letters.push_back(sheet.ink.all[glyph].box);
    draft.box = united(draft.box, letters.back());
  }
  for (const int mark : draft.marks) {
    const Component& component = sheet.ink.all[mark];
    if (component.area * 50 > int64_t{draft.size} * draft.size)
      draft.box = united(draft.box, component.box);
  }
  sort_by(letters, [](const Box& box) { return box.left; });
  draft.baseline = fit_baseline(letters, draft.size, int(rotation(sheet.skew).yx >> 8));
}

// Small print comes in words. Specks of the same size come alone.
bool is_worth_reading(const Draft& draft, const std::vector<Glyph>& glyphs, int text_size) {
  if (draft.size < least_line_size) return false;
  if (draft.size * 10 >= text_size * 7) return true;
  int width = 0;
  int64_t boxes = 0;
  for (const int glyph : draft.glyphs) {
    width += glyphs[glyph].box.width();
    boxes += glyphs[glyph].box.area();
  }
  if (draft.area * 100 > boxes * 72 && draft.size * 2 < text_size) return false;  // Dashes.
  return width >= 3 * draft.size && (draft.size * 2 >= text_size || draft.glyphs.size() >= 5);
}

// How far `part` is from the middle of `host`, or negative if it is a line in its own right.
// The loop of a broken g, or the upper halves of faint letters, are found as lines at first.
int distance_as_part(const Draft& part, const Draft& host, int text_size) {
  const int shared = x_overlap(part.box, host.box.grown(host.size, 0));
  const bool overlaps = x_overlap(part.box, host.box) > std::min(part.box.width() / 2, host.size);
  const bool slight = part.size * 3 < host.size * 2 && part.box.width() < host.size;
  if (part.area >= host.area || !(overlaps || (slight && shared > 0))) return -1;
  if (part.size > 2 * host.size) return -1;
  const bool host_is_line = host.box.width() > 2 * host.size || host.size < 3 * text_size;
  const bool part_is_words = part.glyphs.size() >= 4 && part.size * 2 < host.size &&
                             part.size * 4 >= text_size * 3 &&
                             part.box.width() < int(part.glyphs.size()) * part.size * 3 / 2;
  if (!host_is_line || part_is_words) return -1;

  const int x =
      (std::max(part.box.left, host.box.left) + std::min(part.box.right, host.box.right)) / 2;
  const int rise = host.baseline.at(x) - (part.baseline.at(x) - part.size / 2);
  if (rise * 100 > host.size * TUNE(PUP, 145) || -rise * 100 > host.size * TUNE(PDN, 55)) return -1;
  return std::abs(rise - host.size / 2);
}

void absorb_parts(const Workbench& bench, const Sheet& sheet, std::vector<Draft>& drafts) {
  const Grid reach = grid_of(drafts, 4 * sheet.text_size, [](const Draft& draft) {
    return draft.size < least_line_size ? Box{} : draft.box.grown(draft.size, draft.size / 2);
  });
  std::vector<int> order(drafts.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int i) { return drafts[i].area; });
  std::vector<int> grown;
  for (size_t turn = 0; turn < order.size(); ++turn) {
    if (turn % 1024 == 0) bench.watch.check();
    Draft& part = drafts[order[turn]];
    std::pair<int, int> nearest{INT32_MAX, -1};
    reach.for_each_in(part.box, [&](int i) {
      const int distance =
          drafts[i].glyphs.empty() ? -1 : distance_as_part(part, drafts[i], sheet.text_size);
      if (distance >= 0) nearest = std::min(nearest, {distance, i});
    });
    if (nearest.second < 0) continue;
    Draft& host = drafts[nearest.second];
    const bool alongside = nearest.first * 3 < host.size;
    append(alongside ? host.glyphs : host.marks, part.glyphs);
    append(host.marks, part.marks);
    host.area += part.area;
    if (part.area * 50 > int64_t{host.size} * host.size) host.box = united(host.box, part.box);
    if (alongside) grown.push_back(nearest.second);
    part.glyphs.clear();
  }
  std::sort(grown.begin(), grown.end());
  grown.erase(std::unique(grown.begin(), grown.end()), grown.end());
  bench.for_some(grown.size(), [&](size_t i) {
    if (!drafts[grown[i]].glyphs.empty()) fit(sheet, drafts[grown[i]]);
  });
  std::erase_if(drafts, [](const Draft& draft) { return draft.glyphs.empty(); });
}

// Keeps the fragments that lie along the heaviest chain, as one.
std::vector<std::vector<int>> as_one_line(const std::vector<Fragment>& fragments,
                                          std::vector<std::vector<int>> chains) {
  if (chains.empty()) return {};
  sort_by(chains, [&](const std::vector<int>& chain) { return -draft_of(fragments, chain).area; });
  Box extent;
  for (const int i : chains[0]) extent = united(extent, fragments[i].box);
  std::vector<int> line;
  for (int i = 0; i < int(fragments.size()); ++i) {
    if (y_overlap(extent, fragments[i].box) * 2 > fragments[i].box.height()) line.push_back(i);
  }
  return {line};
}

}  // namespace

std::vector<Draft> draft_lines(const Workbench& bench, const Sheet& sheet,
                               const std::vector<Glyph>& glyphs, LineSearch search) {
  const int size = sheet.text_size;
  const Grid rules = rule_grid(sheet, true);
  const std::vector<Fragment> fragments = find_fragments(glyphs, rules, size, bench.watch);
  auto chains = chain_fragments(fragments, rules, size, search == LineSearch::columns, bench.watch);
  if (search == LineSearch::one_line) chains = as_one_line(fragments, std::move(chains));

  std::vector<Draft> drafts(chains.size());
  bench.for_some(drafts.size(), [&](size_t i) {
    drafts[i] = draft_of(fragments, chains[i]);
    fit(sheet, drafts[i]);
  });
  absorb_parts(bench, sheet, drafts);
  std::erase_if(drafts, [&](const Draft& draft) { return !is_worth_reading(draft, glyphs, size); });
  return drafts;
}

}  // namespace recto
