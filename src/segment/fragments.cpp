#include "segment/fragments.hpp"

#include <cstdlib>
#include <span>

#include "base/integer.hpp"

namespace recto {
namespace {

// Accumulates a RowRange, in which each glyph is weighted by its area.
class MeanRows {
 public:
  MeanRows() = default;
  explicit MeanRows(const Glyph& glyph)
      : top_(glyph.box.top * glyph.area),
        bottom_(glyph.box.bottom * glyph.area),
        area_(glyph.area) {}

  void operator+=(const MeanRows& other) {
    top_ += other.top_;
    bottom_ += other.bottom_;
    area_ += other.area_;
  }
  [[nodiscard]] int64_t area() const { return area_; }
  [[nodiscard]] RowRange rows() const {
    return {int(divide_rounding(top_, area_)), int(divide_rounding(bottom_, area_))};
  }

 private:
  int64_t top_ = 0;
  int64_t bottom_ = 0;
  int64_t area_ = 0;
};

RowRange rows_of(const std::vector<Glyph>& glyphs, std::span<const int> members) {
  MeanRows sum;
  for (const int member : members) sum += MeanRows(glyphs[member]);
  return sum.rows();
}

struct GlyphPair {
  int cost;
  int a;
  int b;
};

std::vector<GlyphPair> neighbours(const std::vector<Glyph>& glyphs, const BoxIndex& vertical_rules,
                                  int text_size, const Deadline& deadline) {
  const BoxIndex index = index_of(glyphs, 2 * text_size, [](const Glyph& glyph) {
    return glyph.kind == GlyphKind::letter ? glyph.box : Box{};
  });
  std::vector<GlyphPair> links;
  for (int i = 0; i < int(glyphs.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    const Box& box = index[i];
    if (box.empty()) continue;
    // Each pair is found by its taller member.
    index.for_each_in(box.grown(box.height() * 3 / 5 + 1, 0), [&](int j) {
      const Box& other = index[j];
      if (std::pair(other.height(), j) >= std::pair(box.height(), i)) return;
      if (y_overlap(box, other) * 2 < other.height()) return;
      const int size = std::max(other.height(), std::min(box.height(), text_size));
      const int gap = -x_overlap(box, other);
      if (gap > size * 3 / 5 || box.height() > 3 * std::max(other.height(), text_size)) return;
      const Box between{std::min(box.right, other.right), other.top, std::max(box.left, other.left),
                        other.bottom};
      if (gap > 0 && vertical_rules.any_in(between)) return;
      const int misfit = std::abs(box.top - other.top) + std::abs(box.bottom - other.bottom);
      links.push_back({(std::max(gap, 0) + misfit) * 64 / size, i, j});
    });
  }
  sort_by(links, deadline, [](const GlyphPair& link) { return link.cost; });
  return links;
}

// Judged on whole groups, so that a glyph which touches two lines cannot join them.
bool belong_together(const MeanRows& a, const MeanRows& b) {
  const bool a_is_taller = a.rows().height() > b.rows().height();
  const MeanRows& tall = a_is_taller ? a : b;
  const MeanRows& low = a_is_taller ? b : a;
  if (overlap(tall.rows(), low.rows()) * 2 < low.rows().height()) return false;
  return tall.rows().height() * 2 <= low.rows().height() * 5;
}

WordFragment fragment_of(const std::vector<Glyph>& glyphs, std::vector<int> members) {
  WordFragment fragment;
  sort_by(members, [&](int i) { return glyphs[i].box.left; });
  for (const int member : members) {
    fragment.box = united(fragment.box, glyphs[member].box);
    fragment.area += glyphs[member].area;
  }
  const std::span<const int> all = members;
  const size_t end = std::min<size_t>(all.size(), 8);
  fragment.rows = rows_of(glyphs, all);
  fragment.left_end = rows_of(glyphs, all.first(end));
  fragment.right_end = rows_of(glyphs, all.last(end));
  const auto outermost = [&](auto first, auto last) {
    const auto letter = std::find_if(
        first, last, [&](int i) { return glyphs[i].box.height() * 5 >= fragment.size() * 3; });
    return letter == last ? fragment.rows
                          : RowRange{glyphs[*letter].box.top, glyphs[*letter].box.bottom};
  };
  fragment.first_letter = outermost(all.begin(), all.end());
  fragment.last_letter = outermost(all.rbegin(), all.rend());
  fragment.glyphs = std::move(members);
  return fragment;
}

RowRange rows_at(const WordFragment& fragment, int x) {
  const int64_t along = std::clamp(x - fragment.box.left, 0, fragment.box.width());
  const int drop = fragment.right_end.middle() - fragment.left_end.middle();
  const int shift = int(drop * along / fragment.box.width()) - drop / 2;
  return {fragment.rows.top + shift, fragment.rows.bottom + shift};
}

// Whether the box hangs just under a letter, as the loop of a broken g does.
bool hangs_from(const Box& box, const WordFragment& host, const std::vector<Glyph>& glyphs) {
  return std::ranges::any_of(host.glyphs, [&](int i) {
    const Box& letter = glyphs[i].box;
    return x_overlap(letter, box) * 2 > box.width() && letter.top < box.top &&
           (box.top - letter.bottom) * 5 <= host.size();
  });
}

// How far `mark` is from being part of `host`.
int distance_as_mark(const WordFragment& mark, const WordFragment& host,
                     const std::vector<Glyph>& glyphs, const PreparedPage& page) {
  const int text_size = page.text_size;
  const int size = host.size();
  // A single tall glyph, such as a drop capital, must not take ordinary letters as its marks.
  if (host.glyphs.size() == 1 && mark.size() * 3 > text_size * 2 && size > 3 * text_size)
    return unfit;
  // A frame or a picture is at distance 0 from all that it contains, so size is penalised.
  const int penalty = std::max(size - 2 * text_size, 0);
  const RowRange rows = rows_at(host, mark.box.centre().x);
  const int above = rows.top - mark.rows.middle();
  const int below = mark.rows.middle() - rows.bottom;
  const int outside = std::max({above, below, 0});
  const int beside = std::max(-x_overlap(mark.box, host.box), 0);
  if (mark.area >= host.area || beside * 3 > size * 2) return unfit;
  const bool within = x_overlap(mark.box, host.box) * 3 >= mark.box.width() * 2;
  const bool much_smaller = mark.size() * 4 < size && mark.box.width() > 2 * mark.size();
  if (outside == 0 && within && mark.size() <= size && host.box.width() > 2 * size && !much_smaller)
    return penalty;
  // Small words under a headline, or beside an initial, are not its marks.
  const bool is_word = mark.glyphs.size() > 3 ||
                       (mark.glyphs.size() > 1 && (much_smaller || mark.box.width() > size));
  if (!page.square_script && below > 0 && mark.glyphs.size() == 1 && mark.size() * 4 < size * 3 &&
      mark.box.width() * 2 > size && hangs_from(mark.box, host, glyphs))
    return penalty;
  if (mark.size() * 5 > size * 3 || mark.box.width() > 2 * size || is_word) return unfit;
  if (above * 4 > size * 3 || below * 5 > size * 3) return unfit;
  return penalty + 2 * outside + beside + (below > 0 ? size / 4 : 0);
}

// Joins the two dots of a colon that stands far from its word. Each alone is too small to be read.
void pair_colons(std::vector<WordFragment>& fragments, int text_size, const Deadline& deadline) {
  const BoxIndex dots = index_of(fragments, 4 * text_size, [&](const WordFragment& fragment) {
    const auto [least, most] = std::minmax({fragment.box.width(), fragment.box.height()});
    return most * 2 < text_size && least * 2 >= most && least * 8 >= text_size ? fragment.box
                                                                               : Box{};
  });
  for (int i = 0; i < int(fragments.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    WordFragment& upper = fragments[i];
    const Box& box = dots[i];
    dots.for_each_in(
        {box.left, box.bottom + text_size / 8, box.right, box.top + text_size}, [&](int j) {
          WordFragment& lower = fragments[j];
          if (upper.glyphs.size() != 1 || lower.glyphs.size() != 1) return;
          if (std::max(upper.area, lower.area) * 2 > std::min(upper.area, lower.area) * 3) return;
          upper.glyphs.push_back(std::exchange(lower.glyphs, {})[0]);
          upper.box = united(upper.box, lower.box);
          upper.area += lower.area;
          upper.rows = upper.left_end = upper.right_end = upper.first_letter =
              upper.last_letter = {upper.box.top, upper.box.bottom};
        });
  }
  std::erase_if(fragments, [](const WordFragment& fragment) { return fragment.glyphs.empty(); });
}

void attach_marks(std::vector<WordFragment>& fragments, const std::vector<Glyph>& glyphs,
                  const PreparedPage& page, const Deadline& deadline) {
  const BoxIndex reach = index_of(fragments, 4 * page.text_size, [](const WordFragment& fragment) {
    return fragment.box.grown(fragment.size(), fragment.size());
  });
  std::vector<int> order(fragments.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, deadline, [&](int i) { return fragments[i].area; });
  for (size_t turn = 0; turn < order.size(); ++turn) {
    deadline.check_now_and_then(turn);
    WordFragment& mark = fragments[order[turn]];
    const int host = reach.nearest_in(
        mark.box, [&](int i) { return distance_as_mark(mark, fragments[i], glyphs, page); });
    if (host < 0) continue;
    WordFragment& owner = fragments[host];
    owner.marks.insert(owner.marks.end(), mark.glyphs.begin(), mark.glyphs.end());
    owner.marks.insert(owner.marks.end(), mark.marks.begin(), mark.marks.end());
    if (mark.area * 50 > int64_t{owner.size()} * owner.size()) {
      owner.box.left = std::min(owner.box.left, mark.box.left);
      owner.box.right = std::max(owner.box.right, mark.box.right);
    }
    mark.glyphs.clear();
  }
  std::erase_if(fragments, [](const WordFragment& fragment) { return fragment.glyphs.empty(); });
}

}  // namespace

std::vector<WordFragment> find_fragments(const std::vector<Glyph>& glyphs,
                                         const BoxIndex& vertical_rules, const PreparedPage& page,
                                         const Deadline& deadline) {
  const int text_size = page.text_size;
  DisjointSets groups(glyphs.size());
  std::vector<MeanRows> sums(glyphs.begin(), glyphs.end());
  for (const GlyphPair& link : neighbours(glyphs, vertical_rules, text_size, deadline)) {
    const int a = groups.find(link.a);
    const int b = groups.find(link.b);
    if (a == b || !belong_together(sums[a], sums[b])) continue;
    sums[groups.join(a, b)] += sums[std::max(a, b)];
  }

  std::vector<WordFragment> fragments;
  for (std::vector<int>& members : groups.sets()) {
    if (glyphs[members[0]].kind != GlyphKind::letter) continue;
    deadline.check_now_and_then(fragments.size());
    fragments.push_back(fragment_of(glyphs, std::move(members)));
  }
  attach_marks(fragments, glyphs, page, deadline);
  pair_colons(fragments, text_size, deadline);
  return fragments;
}

}  // namespace recto
