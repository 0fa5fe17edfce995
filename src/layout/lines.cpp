#include "layout/lines.hpp"

#include <algorithm>
#include <cstdlib>

#include "layout/chains.hpp"
#include "layout/measure.hpp"

namespace recto {
namespace {

constexpr int least_line_size = 4;

// A line before it is measured.
struct Draft {
  std::vector<int> glyphs;
  std::vector<int> marks;
  int size = 0;
  int64_t area = 0;
};

Draft draft_of(const std::vector<Fragment>& fragments, const std::vector<int>& chain) {
  Draft draft;
  int64_t sizes = 0;
  for (const int i : chain) {
    const Fragment& fragment = fragments[i];
    draft.glyphs.insert(draft.glyphs.end(), fragment.glyphs.begin(), fragment.glyphs.end());
    draft.marks.insert(draft.marks.end(), fragment.marks.begin(), fragment.marks.end());
    draft.area += fragment.area;
    sizes += fragment.size() * fragment.area;
  }
  draft.size = int(divide_rounding(sizes, draft.area));
  return draft;
}

// Small print comes in words. Specks of the same size come alone.
bool is_worth_reading(const Draft& draft, const std::vector<Glyph>& glyphs, int text_size) {
  if (draft.size < least_line_size) return false;
  if (draft.size * 10 >= text_size * 7) return true;
  int width = 0;
  for (const int glyph : draft.glyphs) width += glyphs[glyph].box.width();
  return width >= 3 * draft.size && (draft.size * 2 >= text_size || draft.glyphs.size() >= 5);
}

// Keeps the chains that lie along the heaviest, as one.
std::vector<std::vector<int>> as_one_line(const std::vector<Fragment>& fragments,
                                          const std::vector<std::vector<int>>& chains) {
  if (chains.empty()) return {};
  const auto heaviest = std::max_element(chains.begin(), chains.end(), [&](auto& a, auto& b) {
    return draft_of(fragments, a).area < draft_of(fragments, b).area;
  });
  Box extent;
  for (const int i : *heaviest) extent = united(extent, fragments[i].box);
  std::vector<int> line;
  for (int i = 0; i < int(fragments.size()); ++i) {
    if (y_overlap(extent, fragments[i].box) * 2 > fragments[i].box.height()) line.push_back(i);
  }
  sort_by(line, [&](int i) { return fragments[i].box.left; });
  return {line};
}

TextLine line_of(const Sheet& sheet, const Draft& draft) {
  TextLine line;
  std::vector<Box> letters;
  for (const int glyph : draft.glyphs) {
    letters.push_back(sheet.ink.all[glyph].box);
    line.box = united(line.box, letters.back());
  }
  for (const int mark : draft.marks) {
    const Component& component = sheet.ink.all[mark];
    if (component.area * 50 > int64_t{draft.size} * draft.size)
      line.box = united(line.box, component.box);
  }
  sort_by(letters, [](const Box& box) { return box.left; });
  line.baseline = fit_baseline(letters, draft.size, int(rotation(sheet.skew).yx >> 8));
  line.letters = int(letters.size());
  line.x_height = draft.size;
  return line;
}

// Where letters of two lines touch, each run goes to the nearer line. A glyph that stands in
// another line's way and is no line in its own right is shared out in the same way.
void share_touching_glyphs(const Sheet& sheet, const std::vector<int>& glyph_owners, Lines& lines) {
  const Grid grid = grid_of(lines.all, 4 * sheet.text_size, [](const TextLine& line) {
    return line.letters > 2 ? line.box.grown(line.x_height / 2, 0) : Box{};
  });
  for (int glyph = 0; glyph < int(glyph_owners.size()); ++glyph) {
    const Box& box = sheet.ink.all[glyph].box;
    const int owner = glyph_owners[glyph];
    if (box.height() < sheet.text_size * 3 / 2 || box.height() > 12 * sheet.text_size) continue;
    if (owner == graphic_owner && box.width() * 8 < box.height()) continue;
    std::vector<int> crossed;
    grid.for_each_in(box, [&](int i) {
      const TextLine& line = lines.all[i];
      const int foot = line.baseline.at(std::clamp(box.centre().x, line.box.left, line.box.right));
      const int inside = std::min(box.bottom, foot) - std::max(box.top, foot - line.x_height);
      const bool along = x_overlap(box, grid[i]) * 2 > std::min(box.width(), grid[i].width());
      if (inside * 5 >= line.x_height * 2 && along) crossed.push_back(i);
    });
    const bool own = std::count(crossed.begin(), crossed.end(), owner) > 0;
    if (crossed.size() < (own || owner == graphic_owner ? 2U : 1U)) continue;
    if (!own && owner >= 0 && lines.all[owner].letters > 2) continue;
    std::sort(crossed.begin(), crossed.end());
    sheet.ink.for_each_run(glyph, [&](int y, int run) {
      const Run& span = sheet.ink.runs[run];
      const auto distance = [&](int i) {
        const TextLine& line = lines.all[i];
        return std::abs(line.baseline.at(span.left) - line.x_height * 3 / 5 - y);
      };
      const int nearest = *std::min_element(
          crossed.begin(), crossed.end(), [&](int a, int b) { return distance(a) < distance(b); });
      TextLine& line = lines.all[nearest];
      const bool near = distance(nearest) <= line.x_height * 3 / 2;
      lines.owners[run] = near ? nearest : graphic_owner;
      if (near) line.box = united(line.box, {span.left, y, span.right, y + 1});
    });
  }
}

// Drops the lines that were left with no ink.
void renumber(Lines& lines) {
  std::vector<int> numbers;
  int count = 0;
  for (const TextLine& line : lines.all) numbers.push_back(line.box.empty() ? no_owner : count++);
  if (count == int(numbers.size())) return;
  for (int& owner : lines.owners) owner = owner < 0 ? owner : numbers[owner];
  std::erase_if(lines.all, [](const TextLine& line) { return line.box.empty(); });
}

}  // namespace

Lines find_lines(const Workbench& bench, const Sheet& sheet, LineSearch search) {
  Lines lines;
  const int size = sheet.text_size;
  if (size == 0) return lines;
  const std::vector<Glyph> glyphs = find_glyphs(sheet);
  const Grid rules = rule_grid(sheet, true);
  const std::vector<Fragment> fragments = find_fragments(glyphs, rules, size, bench.watch);
  auto chains = chain_fragments(fragments, rules, size, search == LineSearch::columns, bench.watch);
  if (search == LineSearch::one_line) chains = as_one_line(fragments, chains);

  std::vector<int> glyph_owners;
  for (size_t i = 0; i < glyphs.size(); ++i) {
    const bool foreign =
        glyphs[i].kind == GlyphKind::graphic || glyphs[i].kind == GlyphKind::leader;
    glyph_owners.push_back(foreign ? graphic_owner : no_owner);
    if (glyphs[i].kind == GlyphKind::graphic && sheet.ink.all[i].fill_percent() > 10) {
      lines.graphics.push_back(sheet.ink.all[i].box);
    }
  }
  std::vector<Draft> drafts;
  for (const std::vector<int>& chain : chains) {
    Draft draft = draft_of(fragments, chain);
    if (!is_worth_reading(draft, glyphs, size)) continue;
    for (const int glyph : draft.glyphs) glyph_owners[glyph] = int(drafts.size());
    for (const int mark : draft.marks) glyph_owners[mark] = int(drafts.size());
    drafts.push_back(std::move(draft));
  }

  lines.all.resize(drafts.size());
  bench.for_some(drafts.size(), [&](size_t i) { lines.all[i] = line_of(sheet, drafts[i]); });
  lines.owners.reserve(sheet.ink.of_run.size());
  for (const int glyph : sheet.ink.of_run) lines.owners.push_back(glyph_owners[glyph]);
  share_touching_glyphs(sheet, glyph_owners, lines);
  bench.for_some(drafts.size(),
                 [&](size_t i) { measure_line(sheet, lines.owners, int(i), lines.all[i]); });
  renumber(lines);
  return lines;
}

}  // namespace recto
