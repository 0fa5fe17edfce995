#include <cstdlib>
#include <optional>

#include "segment/lines.hpp"

namespace recto {
namespace {

constexpr int most_parts = 3;  // Of a sign.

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

// The size of =, *, a dash or an ellipsis: lower than letters, but wider than a full stop.
bool may_be_sign(const Box& box, int text_size) {
  const int least = text_size < 8 ? 5 : 4;  // In pixels. Beside tiny text, more is taken for grain.
  return box.width() >= std::max(text_size / 3, least) && box.width() <= 3 * text_size &&
         box.height() * 10 <= text_size * 9;
}

// Two like dots, one over the other.
bool is_colon(std::span<const Glyph> parts, int text_size) {
  if (parts.size() != 2) return false;
  const Box box = united(parts[0].box, parts[1].box);
  const auto [low, tall] = std::minmax({parts[0].box.height(), parts[1].box.height()});
  return x_overlap(parts[0].box, parts[1].box) > 0 && box.width() * 2 <= text_size &&
         box.height() * 2 >= text_size && box.height() * 2 > tall * 5 && tall <= 2 * low && low > 1;
}

bool is_star(const Glyph& part) {
  const Box& box = part.box;
  return part.area * 4 < box.area() * 3 && box.width() * 5 >= box.height() * 4 &&
         box.width() * 2 <= box.height() * 3;
}

// The sign that these `parts` have the shape of, `rise` above a baseline; null if it is not plain.
const char* sign_by_shape(std::span<const Glyph> parts, int rise, int ascent) {
  const Box box = box_around(parts, &Glyph::box);
  const auto all = [&](const auto& test) { return std::ranges::all_of(parts, test); };
  const auto is_solid = [](const Glyph& part) { return part.area * 3 >= part.box.area() * 2; };
  const bool flat = box.height() * 4 <= ascent && box.width() >= 2 * box.height();
  if (flat && parts.size() == 3 && rise * 8 < ascent) return all(is_solid) ? "..." : nullptr;
  if (flat && parts.size() == 1 && (rise + box.height()) * 3 < ascent * 2 && all(is_solid))
    return box.width() >= ascent ? "—" : "-";
  const auto is_bar = [&](const Glyph& part) {
    return is_solid(part) && part.box.width() * 5 >= box.width() * 4 &&
           part.box.height() * 3 <= part.box.width();
  };
  if (parts.size() == 2 && box.height() < box.width() && all(is_bar)) return "=";
  if (flat || parts.size() < 2 || rise * 4 < ascent || box.width() < box.height() * 3 / 2 ||
      !all(is_star))
    return nullptr;
  return parts.size() == 2 ? "**" : "***";
}

}  // namespace

void align_lone_glyphs(SegmentedPage& page, const std::vector<Glyph>& glyphs,
                       const Deadline& deadline) {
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

  std::vector<int> owners(glyphs.size());
  for (size_t run = 0; run < page.owners.size(); ++run)
    owners[page.ink.of_run[run]] = page.owners[run];
  // The parts of a sign are in no line, or in one that has taken its baseline from them.
  const auto is_small = [&](const LineShape& line) {
    return line.letters <= most_parts && line.lone == LoneGlyphKind::none &&
           line.box.height() <= size && line.box.width() <= 3 * size;
  };
  const BoxIndex parts = index_of(glyphs, 2 * size, [&](const Glyph& glyph) {
    const int owner = owners[&glyph - glyphs.data()];
    const bool loose = owner == no_owner || (owner >= 0 && is_small(page.lines[owner]));
    return loose && glyph.box.height() <= size ? glyph.box : Box{};
  });
  std::optional<BoxIndex> all;  // Most pages have no sign that needs it.
  size_t tested = 0;
  for (const std::vector<int>& sign : parts.clusters(size * 3 / 4)) {
    deadline.check_now_and_then(tested++);
    const Box box = box_around(sign, [&](int i) { return parts[i]; });
    if (sign.size() > most_parts) continue;
    std::vector<Glyph> shapes;
    for (const int part : sign) shapes.push_back(glyphs[part]);
    const bool colon = is_colon(shapes, size);
    if (!colon && !may_be_sign(box, size)) continue;
    const auto rise_in = [&](int word) { return baseline_of(page.lines[word]) - box.bottom; };
    const int word = nearest_in_row(words, box, size, [&](int w) {
      const int ascent = page.lines[w].ascent;
      if (colon) return std::abs(rise_in(w)) * 6 <= ascent && box.height() < ascent;
      // Only an ellipsis stands on the baseline. Any other ink there is letters.
      const bool dots = sign.size() == 3 && box.height() * 3 < ascent;
      return rise_in(w) * 8 >= (dots ? -ascent : ascent) &&
             (rise_in(w) + box.height()) * 6 <= ascent * 7;
    });
    if (word < 0) continue;
    if (!all) all = index_of(glyphs, 2 * size, &Glyph::box);
    if (all->any_in(box.grown(colon ? size / 4 : size, size / 2),
                    [&](int i) { return !box.contains(glyphs[i].box); }))
      continue;
    LineShape line = page.lines[word];
    line.sign = colon ? ":" : sign_by_shape(shapes, rise_in(word), line.ascent);
    // Any other that has a line is left in it, as a ditto mark is, unless it may be an asterisk.
    const bool is_read =
        owners[sign[0]] >= 0 && !(is_star(shapes[0]) && rise_in(word) * 4 >= line.ascent);
    if (line.sign == nullptr && (sign.size() > 1 || is_read)) continue;
    line.box = box_around(sign, [&](int i) { return page.ink.all[i].box; });
    line.deskewed = {box.left, line.deskewed.top, box.right, line.deskewed.bottom};
    const int64_t base_y = int64_t{line.box.bottom + rise_in(word)} * Baseline::one;
    line.baseline = Baseline(0, 1, {base_y, base_y});
    line.letters = int(sign.size());
    // One that had a line only gains its size, and is judged as any short line.
    if (line.sign != nullptr || owners[sign[0]] < 0) line.lone = LoneGlyphKind::sign;
    for (const int part : sign) {
      if (owners[part] >= 0) page.lines[owners[part]].box = {};
      page.ink.for_each_run(part, [&](int, int run) { page.owners[run] = int(page.lines.size()); });
    }
    page.lines.push_back(std::move(line));
  }
}

}  // namespace recto
