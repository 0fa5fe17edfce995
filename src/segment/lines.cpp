#include "segment/lines.hpp"

#include <algorithm>
#include <cstdlib>

#include "segment/drafts.hpp"
#include "segment/measure.hpp"

namespace recto {
namespace {

// Where letters of two lines touch, each run goes to the nearer line. A glyph that stands in
// another line's way and is no line in its own right is shared out in the same way.
void share_touching_glyphs(const PreparedPage& sheet, const std::vector<int>& glyph_owners,
                           const Deadline& deadline, Lines& lines) {
  const Grid grid = grid_of(lines.all, 4 * sheet.text_size, [](const TextLine& line) {
    return line.letters > 2 ? line.box.grown(line.x_height / 2, 0) : Box{};
  });
  for (int glyph = 0; glyph < int(glyph_owners.size()); ++glyph) {
    deadline.check_now_and_then(size_t(glyph));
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

int regularity(const PreparedPage& sheet, const Draft& draft) {
  int64_t regular = 0;
  int64_t all = 0;
  for (const int glyph : draft.glyphs) {
    const Component& component = sheet.ink.all[glyph];
    const Box& box = component.box;
    const int drop = box.bottom - draft.baseline.at(box.centre().x);
    const int tolerance = std::max(draft.size / 8, 1);
    const bool hangs = drop > 0 && drop * 2 < box.height() && box.height() > draft.size;
    const bool shaped = box.height() * 3 >= draft.size * 2 &&
                        (component.fill_percent() < 85 || box.width() * 2 < box.height());
    all += box.width();
    if (shaped) regular += std::abs(drop) <= tolerance ? box.width() : hangs ? box.width() / 2 : 0;
  }
  return int(regular * 100 / all);
}

// How much darker than the paper the line's darkest cells are, where 255 is black on white.
int contrast_of(const PreparedPage& sheet, const TextLine& line) {
  std::vector<int> depths;
  for (int x = line.box.left; x < line.box.right; x += cell_size) {
    const int y =
        std::clamp(line.baseline.at(x) - line.x_height / 2, line.box.top, line.box.bottom - 1) /
        cell_size;
    const int paper = std::max<int>(sheet.light.paper.row(y)[x / cell_size], 1);
    depths.push_back((paper - sheet.light.darkest.row(y)[x / cell_size]) * 255 / paper);
  }
  // A cell may miss the strokes of a lone letter.
  const int rank = depths.size() < 5 ? 100 : 80;
  return percentile(std::move(depths), rank);
}

void mark_suspects(const PreparedPage& sheet, Lines& lines) {
  const int size = sheet.text_size;
  const Box page = sheet.view.grey->box();
  const Grid pictures = grid_of(lines.graphics, 8 * size, [&](const Box& box) {
    return box.area() * 3 < page.area() ? box.grown(size / 2, size / 2) : Box{};
  });
  // A tight crop has its text at the edge.
  const bool has_margins = std::min(page.width(), page.height()) > 20 * size;
  for (TextLine& line : lines.all) {
    const bool at_edge = has_margins && !page.grown(-2 * size, -size).contains(line.box);
    const bool stroke = has_margins && line.box.width() * 4 < line.box.height();
    line.suspect = (at_edge && (line.regular_percent < 70 || line.letters < 2)) || stroke ||
                   contrast_of(sheet, line) * 100 < sheet.light.contrast * 45;
    pictures.for_each_in(line.box,
                         [&](int i) { line.suspect |= pictures[i].contains(line.box.centre()); });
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

Lines find_lines(const StageContext& context, const PreparedPage& sheet, LineSearch search) {
  Lines lines;
  if (sheet.text_size == 0) return lines;
  const std::vector<Glyph> glyphs = find_glyphs(sheet, context.deadline);

  context.deadline.check();
  std::vector<int> glyph_owners;
  for (size_t i = 0; i < glyphs.size(); ++i) {
    const bool foreign = glyphs[i].kind != GlyphKind::letter && glyphs[i].kind != GlyphKind::dust;
    glyph_owners.push_back(foreign ? graphic_owner : no_owner);
    if (glyphs[i].kind == GlyphKind::graphic && sheet.ink.all[i].fill_percent() > 10) {
      lines.graphics.push_back(sheet.ink.all[i].box);
    }
  }
  for (const Draft& draft : draft_lines(context, sheet, glyphs, search)) {
    context.deadline.check_now_and_then(lines.all.size());
    for (const int glyph : draft.glyphs) glyph_owners[glyph] = int(lines.all.size());
    for (const int mark : draft.marks) glyph_owners[mark] = int(lines.all.size());
    lines.all.push_back({draft.box, {}, draft.baseline, int(draft.glyphs.size()), draft.size});
    lines.all.back().regular_percent = regularity(sheet, draft);
  }
  lines.owners.reserve(sheet.ink.of_run.size());
  for (const int glyph : sheet.ink.of_run) lines.owners.push_back(glyph_owners[glyph]);
  share_touching_glyphs(sheet, glyph_owners, context.deadline, lines);
  context.for_some(lines.all.size(),
                   [&](size_t i) { measure_line(sheet, lines.owners, int(i), lines.all[i]); });
  renumber(lines);
  mark_suspects(sheet, lines);
  return lines;
}

}  // namespace recto
