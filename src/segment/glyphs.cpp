#include "segment/glyphs.hpp"

#include <algorithm>
#include <cstdlib>

namespace recto {
namespace {

Box deskewed_box(const Components& ink, int component, const Transform& deskew) {
  const Box& box = ink.all[component].box;
  const Point corner = deskew(Point{box.left, box.top});
  const int64_t drift = std::abs(deskew.yx) * std::max(box.width(), box.height());
  if (drift < 2 * Transform::one) {
    return {corner.x, corner.y, corner.x + box.width(), corner.y + box.height()};
  }
  Box result;
  ink.for_each_run(component, [&](int y, int i) {
    result = united(result, deskew(Box{ink.runs[i].left, y, ink.runs[i].right, y + 1}));
  });
  return result;
}

int stroke_width(const Runs& runs) {
  Histogram lengths(64);
  for (int i = 0; i < runs.count(); i += 1 + runs.count() / 4096) lengths.add(runs[i].length());
  return lengths.percentile(50);
}

GlyphKind kind_of(const Component& component, const Box& box, int text_size) {
  const int width = box.width();
  const int height = box.height();
  if (component.area * 100 < int64_t{text_size} * text_size && component.area < 12)
    return GlyphKind::dust;
  const bool solid = component.fill_percent() > 95;  // Such as a redaction bar.
  if (width > 4 * text_size && (height * 2 < text_size || solid)) return GlyphKind::graphic;
  if (height * 2 > text_size * 5 && height > 12 * width) return GlyphKind::graphic;
  if (height <= 3 * text_size) return GlyphKind::letter;
  // The ground around a turned sheet would take short words for its marks.
  if (std::min(width, height) > 24 * text_size) return GlyphKind::graphic;
  // A large letter is crossed by a few strokes on each row; a halftone or a drawing by many.
  const bool many_strokes = component.runs > 5 * std::max(width, height);
  const bool hollow = component.area * 100 < box.area() * 11;
  const bool filled = component.area * 100 > box.area() * 85 && width * 2 > height;
  return many_strokes || hollow || filled ? GlyphKind::graphic : GlyphKind::letter;
}

// A faint full stop is as small as a speck, so specks are marked only on a page that has many.
void mark_specks(std::vector<Glyph>& glyphs, int stroke) {
  const auto is_speck = [&](const Glyph& glyph) {
    return glyph.area * 100 < int64_t{stroke} * stroke * 35;
  };
  if (std::count_if(glyphs.begin(), glyphs.end(), is_speck) * 100 < int64_t(glyphs.size()) * 30)
    return;
  for (Glyph& glyph : glyphs) {
    if (is_speck(glyph)) glyph.kind = GlyphKind::speck;
  }
}

// Five or more dots or dashes in a row, with nothing over or under them.
void mark_leaders(std::vector<Glyph>& glyphs, int text_size, const Deadline& deadline) {
  const BoxIndex all = index_of(glyphs, 2 * text_size, &Glyph::box);
  const auto is_dot = [&](int i) {
    const Box& box = glyphs[i].box;
    // Small print beside large is as low as a dot, but not as solid.
    const bool solid = box.height() < 5 || (glyphs[i].area * 100 >= box.area() * 62 &&
                                            box.height() * 2 <= box.width() * 3);
    return solid && box.height() * 5 <= text_size * 2 && box.width() <= text_size * 2;
  };
  std::vector<int> next(glyphs.size(), -1);
  std::vector<bool> follows(glyphs.size());
  for (int i = 0; i < int(glyphs.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    if (!is_dot(i) || glyphs[i].box.width() * 64 < text_size) continue;
    const Box& box = glyphs[i].box;
    if (all.any_in(box.grown(0, text_size / 4), [&](int other) { return other != i; })) continue;
    const int nearest = all.nearest_in({box.right, box.top, box.right + 2 * text_size, box.bottom},
                                       [&](int other) { return all[other].left; });
    if (nearest < 0 || !is_dot(nearest) || follows[nearest]) continue;
    next[i] = nearest;
    follows[nearest] = true;
  }
  for (int first = 0; first < int(glyphs.size()); ++first) {
    if (follows[first] || next[first] < 0) continue;
    std::vector<int> row;
    for (int i = first; i >= 0; i = next[i]) row.push_back(i);
    if (row.size() < 5 ||
        (glyphs[row.back()].box.right - glyphs[first].box.left) * 2 < 5 * text_size)
      continue;
    for (const int i : row) glyphs[i].kind = GlyphKind::leader;
  }
}

// The pieces of a worn upright rule, and the bars of a bar code that were too wide to be rules.
void mark_rule_remnants(std::vector<Glyph>& glyphs, const PreparedPage& page) {
  const int size = page.text_size;
  const BoxIndex rules = rule_index(page, true);
  if (rules.boxes().empty()) return;
  const BoxIndex letters = index_of(glyphs, 2 * size, [&](const Glyph& glyph) {
    return glyph.kind == GlyphKind::letter && glyph.box.width() * 3 > size ? glyph.box : Box{};
  });
  for (Glyph& glyph : glyphs) {
    const Box& box = glyph.box;
    const bool is_solid_bar = box.height() > 2 * size && glyph.area * 10 > box.area() * 9;
    if (is_solid_bar && rules.any_in(box.grown(size, 0))) glyph.kind = GlyphKind::graphic;
    const int reach = box.height() > 7 * box.width() ? 3 * size : size / 3;
    if (box.width() * 3 > size || !rules.any_in(box.grown(size / 8, reach))) continue;
    const bool is_in_word = !rules.any_in(box.grown(size / 8, 0)) && box.height() < 2 * size &&
                            letters.any_in(box.grown(size, 0), [&](int i) {
                              return std::abs(letters[i].bottom - box.bottom) * 12 <= size;
                            });
    if (!is_in_word) glyph.kind = GlyphKind::graphic;
  }
}

}  // namespace

std::vector<Glyph> find_glyphs(const PreparedPage& page, const Deadline& deadline) {
  const Transform deskew = deskewing(page);

  std::vector<Glyph> glyphs;
  glyphs.reserve(page.ink.all.size());
  for (int i = 0; i < int(page.ink.all.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    const Box box = deskewed_box(page.ink, i, deskew);
    glyphs.push_back({box, page.ink.all[i].area, kind_of(page.ink.all[i], box, page.text_size)});
  }
  // The hairlines of Chinese type break into pieces of the same size.
  if (!page.square_script)
    mark_specks(glyphs, std::min(stroke_width(page.ink.runs), page.text_size / 3));
  mark_leaders(glyphs, page.text_size, deadline);
  mark_rule_remnants(glyphs, page);
  return glyphs;
}

}  // namespace recto
