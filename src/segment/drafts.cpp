#include "segment/drafts.hpp"

#include <algorithm>

#include "segment/mend.hpp"

namespace recto {
namespace {

void append(std::vector<int>& to, const std::vector<int>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

int64_t ink_of(const std::vector<Fragment>& fragments, const std::vector<int>& chain) {
  int64_t area = 0;
  for (const int i : chain) area += fragments[i].area;
  return area;
}

Draft draft_of(const std::vector<Fragment>& fragments, const std::vector<int>& chain) {
  Draft draft;
  int64_t sizes = 0;
  for (const int i : chain) {
    append(draft.glyphs, fragments[i].glyphs);
    append(draft.marks, fragments[i].marks);
    sizes += fragments[i].size() * fragments[i].area;
  }
  draft.area = ink_of(fragments, chain);
  draft.size = int(divide_rounding(sizes, draft.area));
  return draft;
}

// Joins pieces that stand one over another.
std::vector<Box> whole_characters(const std::vector<Box>& pieces) {
  std::vector<Box> characters;
  for (const Box& piece : pieces) {
    if (characters.empty() || x_overlap(characters.back(), piece) * 3 <
                                  std::min(piece.width(), characters.back().width()))
      characters.emplace_back();
    characters.back() = united(characters.back(), piece);
  }
  return characters;
}

// Small print comes in words. Specks of the same size come alone.
bool is_worth_reading(const Draft& draft, const std::vector<Glyph>& glyphs, int text_size) {
  if (draft.size < Draft::least_size) return false;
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

// Keeps the fragments that lie along the heaviest chain, as one.
std::vector<std::vector<int>> as_one_line(const std::vector<Fragment>& fragments,
                                          const std::vector<std::vector<int>>& chains) {
  if (chains.empty()) return {};
  const auto heaviest = std::ranges::max_element(
      chains, {}, [&](const std::vector<int>& chain) { return ink_of(fragments, chain); });
  Box extent;
  for (const int i : *heaviest) extent = united(extent, fragments[i].box);
  std::vector<int> line;
  for (int i = 0; i < int(fragments.size()); ++i) {
    if (y_overlap(extent, fragments[i].box) * 2 > fragments[i].box.height()) line.push_back(i);
  }
  return {line};
}

}  // namespace

void Draft::fit(const PreparedPage& sheet) {
  std::vector<Box> letters;
  for (const int glyph : glyphs) {
    letters.push_back(sheet.ink.all[glyph].box);
    box = united(box, letters.back());
  }
  for (const int mark : marks) {
    const Component& component = sheet.ink.all[mark];
    if (component.area * 50 > int64_t{size} * size) box = united(box, component.box);
  }
  if (sheet.square_script) {
    for (const int mark : marks) letters.push_back(sheet.ink.all[mark].box);
  }
  sort_by(letters, [](const Box& letter) { return letter.left; });
  if (sheet.square_script) {
    letters = whole_characters(letters);
    Histogram heights(box.height() + 1);
    for (const Box& letter : letters) heights.add(letter.height(), letter.area());
    size = std::max(size, heights.percentile(40));
  }
  baseline = fit_baseline(letters, size, int(rotation(sheet.skew).yx >> 8));
}

std::vector<Draft> draft_lines(const StageContext& context, const PreparedPage& sheet,
                               const std::vector<Glyph>& glyphs, LineSearch search) {
  const int size = sheet.text_size;
  const Grid rules = rule_grid(sheet, true);
  const std::vector<Fragment> fragments = find_fragments(glyphs, rules, size, context.deadline);
  Chains chains =
      chain_fragments(fragments, rules, size, search == LineSearch::columns, context.deadline);
  if (search == LineSearch::one_line) chains.all = as_one_line(fragments, chains.all);

  std::vector<Draft> drafts(chains.all.size());
  context.for_some(drafts.size(), [&](size_t i) {
    drafts[i] = draft_of(fragments, chains.all[i]);
    drafts[i].fit(sheet);
  });
  join_ends(context.deadline, sheet, chains, drafts);
  absorb_parts(context, sheet, rules, drafts);
  split_bridges(context.deadline, sheet, glyphs, chains.breaks, drafts);
  std::erase_if(drafts, [&](const Draft& draft) { return !is_worth_reading(draft, glyphs, size); });
  return drafts;
}

}  // namespace recto
