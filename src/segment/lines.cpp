#include "segment/lines.hpp"

#include <algorithm>
#include <cstdlib>

namespace recto {
namespace {

// Where letters of two lines touch, each run goes to the nearer line. So do those of a glyph that
// overlaps a line and belongs to none.
void share_touching_glyphs(SegmentedPage& page, const std::vector<int>& glyph_owners,
                           const Deadline& deadline) {
  const BoxIndex index = index_of(page.lines, 4 * page.text_size, [](const LineShape& line) {
    return line.letters > 2 ? line.box.grown(line.x_height / 2, 0) : Box{};
  });
  for (int glyph = 0; glyph < int(glyph_owners.size()); ++glyph) {
    deadline.check_now_and_then(size_t(glyph));
    const Box& box = page.ink.all[glyph].box;
    const int owner = glyph_owners[glyph];
    if (box.height() < page.text_size * 3 / 2 || box.height() > 12 * page.text_size) continue;
    if (owner == graphic_owner && box.width() * 8 < box.height()) continue;
    std::vector<int> crossed;
    index.for_each_in(box, [&](int i) {
      const LineShape& line = page.lines[i];
      const int base_y =
          line.baseline.at(std::clamp(box.centre().x, line.box.left, line.box.right));
      const int inside = std::min(box.bottom, base_y) - std::max(box.top, base_y - line.x_height);
      const bool along = x_overlap(box, index[i]) * 2 > std::min(box.width(), index[i].width());
      if (inside * 5 >= line.x_height * 2 && along) crossed.push_back(i);
    });
    const bool own = std::count(crossed.begin(), crossed.end(), owner) > 0;
    if (crossed.size() < (own || owner == graphic_owner ? 2U : 1U)) continue;
    if (!own && owner >= 0 && page.lines[owner].letters > 2) continue;
    std::sort(crossed.begin(), crossed.end());
    page.ink.for_each_run(glyph, [&](int y, int run) {
      const Run& span = page.ink.runs[run];
      const auto distance = [&](int i) {
        const LineShape& line = page.lines[i];
        return std::abs(line.baseline.at(span.left) - line.x_height * 3 / 5 - y);
      };
      const int nearest = *std::min_element(
          crossed.begin(), crossed.end(), [&](int a, int b) { return distance(a) < distance(b); });
      LineShape& line = page.lines[nearest];
      const bool near = distance(nearest) <= line.x_height * 3 / 2;
      page.owners[run] = near ? nearest : graphic_owner;
      if (near) line.box = united(line.box, {span.left, y, span.right, y + 1});
    });
  }
}

int regularity(const PreparedPage& page, const LineCandidate& candidate) {
  int64_t regular = 0;
  int64_t all = 0;
  for (const int glyph : candidate.glyphs) {
    const Component& component = page.ink.all[glyph];
    const Box& box = component.box;
    const int drop = box.bottom - candidate.baseline.at(box.centre().x);
    const int tolerance = std::max(candidate.size / 8, 1);
    const bool hangs = drop > 0 && drop * 2 < box.height() && box.height() > candidate.size;
    const bool shaped = box.height() * 3 >= candidate.size * 2 &&
                        (component.fill_percent() < 85 || box.width() * 2 < box.height());
    all += box.width();
    if (shaped) regular += std::abs(drop) <= tolerance ? box.width() : hangs ? box.width() / 2 : 0;
  }
  return int(regular * 100 / all);
}

// How much darker than the paper the line's darkest cells are, where 255 is black on white.
int contrast_of(const PreparedPage& page, const LineShape& line) {
  std::vector<int> depths;
  for (int x = line.box.left; x < line.box.right; x += cell_size) {
    // The middle of = is blank.
    const int middle = line.lone == LoneGlyphKind::sign ? line.box.top + 1
                                                        : line.baseline.at(x) - line.x_height / 2;
    const int y = std::clamp(middle, line.box.top, line.box.bottom - 1) / cell_size;
    const int paper = std::max<int>(page.light.paper.row(y)[x / cell_size], 1);
    depths.push_back((paper - page.light.darkest.row(y)[x / cell_size]) * 255 / paper);
  }
  // A cell may miss the strokes of a lone letter.
  const int rank = depths.size() < 5 ? 100 : 80;
  return percentile(std::move(depths), rank);
}

void mark_suspects(SegmentedPage& page) {
  const int size = page.text_size;
  const Box whole = page.image.grey->box();
  const BoxIndex pictures = index_of(page.graphics, 8 * size, [&](const Box& box) {
    return box.area() * 3 < whole.area() ? box.grown(size / 2, size / 2) : Box{};
  });
  // A tight crop has its text at the edge.
  const bool has_margins = std::min(whole.width(), whole.height()) > 20 * size;
  for (LineShape& line : page.lines) {
    const bool at_edge = has_margins && !whole.grown(-2 * size, -size).contains(line.box);
    const bool stroke = has_margins && line.box.width() * 4 < line.box.height();
    line.suspect =
        (at_edge && (line.regular_percent < 70 || line.letters < 2)) || stroke ||
        contrast_of(page, line) * 100 < page.light.contrast * 45 ||
        pictures.any_in(line.box, [&](int i) { return pictures[i].contains(line.box.centre()); });
  }
}

// A row of dashes divides a page as a rule does. One of dots leads to a number.
void add_dashed_rules(SegmentedPage& page, const std::vector<Glyph>& glyphs) {
  const int size = page.text_size;
  const BoxIndex dashes = index_of(glyphs, 4 * size, [&](const Glyph& glyph) {
    const Box& box = glyph.box;
    const bool is_dash = glyph.kind == GlyphKind::leader && box.width() * 2 >= box.height() * 3;
    return is_dash ? box.grown(size, 1) : Box{};
  });
  for (const std::vector<int>& row : dashes.clusters(1)) {
    const auto ink_of = [&](int i) { return page.ink.all[i].box; };
    const auto [first, last] = std::ranges::minmax(row, {}, [&](int i) { return ink_of(i).left; });
    const Box box = box_around(row, ink_of);
    if (box.width() < 6 * size) continue;
    page.rules.lines.push_back(
        {box, {box.left, ink_of(first).centre().y}, {box.right, ink_of(last).centre().y}});
  }
}

void drop_empty_lines(SegmentedPage& page) {
  std::vector<int> numbers;
  int count = 0;
  for (const LineShape& line : page.lines) numbers.push_back(line.box.empty() ? no_owner : count++);
  if (count == int(numbers.size())) return;
  for (int& owner : page.owners) owner = owner < 0 ? owner : numbers[owner];
  std::erase_if(page.lines, [](const LineShape& line) { return line.box.empty(); });
}

}  // namespace

LineShape shape_of(const PreparedPage& page, const LineCandidate& candidate) {
  LineShape line{
      candidate.box, {}, candidate.baseline, int(candidate.glyphs.size()), candidate.size};
  line.regular_percent = regularity(page, candidate);
  return line;
}

SegmentedPage find_lines(const StageContext& context, PreparedPage prepared, LineSearch search) {
  SegmentedPage page(std::move(prepared));
  if (page.text_size == 0) return page;
  const std::vector<Glyph> glyphs = find_glyphs(page, context.deadline);

  context.deadline.check();
  std::vector<int> glyph_owners;
  for (size_t i = 0; i < glyphs.size(); ++i) {
    const bool foreign = glyphs[i].kind != GlyphKind::letter && glyphs[i].kind != GlyphKind::dust;
    glyph_owners.push_back(foreign ? graphic_owner : no_owner);
    if (glyphs[i].kind == GlyphKind::graphic && page.ink.all[i].fill_percent() > 10) {
      page.graphics.push_back(page.ink.all[i].box);
    }
  }
  for (const LineCandidate& candidate : find_line_candidates(context, page, glyphs, search)) {
    context.deadline.check_now_and_then(page.lines.size());
    for (const int glyph : candidate.glyphs) glyph_owners[glyph] = int(page.lines.size());
    for (const int mark : candidate.marks) glyph_owners[mark] = int(page.lines.size());
    page.lines.push_back(shape_of(page, candidate));
  }
  page.owners.reserve(page.ink.of_run.size());
  for (const int glyph : page.ink.of_run) page.owners.push_back(glyph_owners[glyph]);
  add_dashed_rules(page, glyphs);
  share_touching_glyphs(page, glyph_owners, context.deadline);
  context.for_some(page.lines.size(), [&](size_t i) { measure_line(page, int(i)); });
  drop_empty_lines(page);
  infer_ascents(page.lines);
  align_lone_glyphs(page, glyphs, context.deadline);
  drop_empty_lines(page);
  mark_suspects(page);
  return page;
}

}  // namespace recto
