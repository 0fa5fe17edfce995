#include <cstdlib>
#include <optional>

#include "segment/measure.hpp"

namespace recto {
namespace {

// The nearest of `words` in the row of `box` for which fits(index) holds; -1 if there is none.
template <typename Fits>
int nearest_in_row(const BoxIndex& words, const Box& box, int text_size, const Fits& fits) {
  return words.nearest_in(box.grown(120 * text_size, 0),
                          [&](int i) { return fits(i) ? -x_overlap(words[i], box) : unfit; });
}

int baseline_of(const LineShape& line) { return line.deskewed.top + line.ascent; }

// The ascent that `letter` has if it is of the type of `word` and on its baseline; otherwise 0.
int ascent_beside(const LineShape& letter, const LineShape& word) {
  const auto is_near = [&](int a, int b) { return std::abs(a - b) * 8 <= word.ascent; };
  if (!is_near(baseline_of(letter), baseline_of(word))) return 0;
  if (is_near(letter.ascent, word.ascent)) return letter.ascent;
  return is_near(letter.ascent, word.x_height) ? word.ascent : 0;
}

bool is_dash(const Glyph& glyph, int text_size) {
  const Box& box = glyph.box;
  return glyph.kind == GlyphKind::letter && box.width() >= 2 * box.height() &&
         glyph.area * 4 >= box.area() * 3 && box.width() >= std::max(text_size / 3, 5) &&
         box.width() <= 3 * text_size && box.height() * 3 <= text_size;
}

}  // namespace

void align_lone_glyphs(SegmentedPage& page, const std::vector<Glyph>& glyphs,
                       const std::vector<int>& glyph_owners, const Deadline& deadline) {
  const int size = page.text_size;
  const BoxIndex words = index_of(page.lines, 8 * size, [](const LineShape& line) {
    return line.letters >= 3 && line.regular_percent >= 65 ? line.deskewed : Box{};
  });
  for (size_t i = 0; i < page.lines.size(); ++i) {
    deadline.check_now_and_then(i);
    LineShape& letter = page.lines[i];
    if (letter.letters != 1) continue;
    const int word = nearest_in_row(words, letter.deskewed, size, [&](int w) {
      return ascent_beside(letter, page.lines[w]) > 0;
    });
    if (word < 0) continue;
    letter.lone = LoneGlyphKind::letter;
    letter.inferred_ascent = ascent_beside(letter, page.lines[word]);
  }

  std::optional<BoxIndex> all;  // Most pages have no dash that needs it.
  for (int i = 0; i < int(glyphs.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    const Box& box = glyphs[i].box;
    if (glyph_owners[i] != no_owner || !is_dash(glyphs[i], size)) continue;
    const auto rise_in = [&](int word) { return baseline_of(page.lines[word]) - box.centre().y; };
    const int word = nearest_in_row(words, box, size, [&](int w) {
      return std::abs(2 * rise_in(w) - page.lines[w].x_height) * 2 <= page.lines[w].x_height;
    });
    if (word < 0) continue;
    if (!all) all = index_of(glyphs, 2 * size, &Glyph::box);
    if (all->area_in(box.grown(size, size / 2)) > box.area()) continue;
    LineShape line = page.lines[word];
    line.box = page.ink.all[i].box;
    line.deskewed = {box.left, line.deskewed.top, box.right, line.deskewed.bottom};
    const int64_t base_y = int64_t{line.box.centre().y + rise_in(word)} * Baseline::one;
    line.baseline = Baseline(0, 1, {base_y, base_y});
    line.letters = 1;
    line.lone = LoneGlyphKind::dash;
    page.ink.for_each_run(i, [&](int, int run) { page.owners[run] = int(page.lines.size()); });
    page.lines.push_back(std::move(line));
  }
}

}  // namespace recto
