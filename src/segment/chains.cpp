#include "segment/chains.hpp"

#include <cstdlib>

#include "base/integer.hpp"

namespace recto {
namespace {

struct WordGap {
  int left;  // The two fragments.
  int right;
  Box box;
  int size;
  int cost;
};

std::vector<WordGap> find_gaps(const std::vector<WordFragment>& fragments, int text_size,
                               bool columns, const Deadline& deadline) {
  const BoxIndex index = index_of(fragments, 4 * text_size, &WordFragment::box);
  std::vector<WordGap> gaps;
  for (int i = 0; i < int(fragments.size()); ++i) {
    deadline.check_now_and_then(size_t(i));
    const WordFragment& a = fragments[i];
    const auto consider = [&](int j) {
      const WordFragment& b = fragments[j];
      if (b.box.left <= a.box.left) return;
      const int low = std::min(a.right_end.height(), b.left_end.height());
      const int tall = std::max(a.right_end.height(), b.left_end.height());
      const int width = b.box.left - a.box.right;
      const bool letters_meet =
          width * 2 < tall * 3 && overlap(a.last_letter, b.first_letter) * 2 > low &&
          std::min(a.last_letter.height(), b.first_letter.height()) <= tall * 3 / 2 &&
          std::max(a.last_letter.height(), b.first_letter.height()) <= tall * 2;
      if ((overlap(a.right_end, b.left_end) * 2 < low && !letters_meet) || width < -2 * tall)
        return;
      // A dash or a bullet stands between words, half-way up.
      const WordFragment& lower = a.size() < b.size() ? a : b;
      const bool sign = lower.glyphs.size() <= 2 && lower.box.width() * 3 >= tall &&
                        tall <= 2 * text_size && width <= 2 * tall;
      if (tall * 10 > low * 23 && !sign) return;
      const int size = std::max(low, std::min(tall, text_size));
      if (columns && width > 4 * size) return;
      const auto apart = [](RowRange p, RowRange q) {
        return std::abs(p.top - q.top) + std::abs(p.bottom - q.bottom);
      };
      const int misfit =
          std::min(apart(a.right_end, b.left_end), apart(a.last_letter, b.first_letter)) +
          (letters_meet ? 0 : size);
      const Box box{a.box.right, std::min(a.right_end.top, b.left_end.top), b.box.left,
                    std::max(a.right_end.bottom, b.left_end.bottom)};
      gaps.push_back({i, j, box, size, (2 * std::abs(width) + misfit) * 64 / size});
    };
    // Without columns the next word may be anywhere, but there is no need to look past it.
    const size_t found = gaps.size();
    for (int reach = 4 * std::max(a.size(), std::min(text_size, 3 * a.size()));; reach *= 4) {
      index.for_each_in({a.box.right, a.last_letter.top, a.box.right + reach, a.last_letter.bottom},
                        consider);
      if (columns || gaps.size() > found || reach > index.extent().width()) break;
    }
  }
  sort_by(gaps, deadline, [](const WordGap& gap) { return gap.cost; });
  return gaps;
}

}  // namespace

FragmentChains chain_fragments(const std::vector<WordFragment>& fragments,
                               const BoxIndex& vertical_rules, int text_size, bool columns,
                               const Deadline& deadline) {
  std::vector<bool> has_right(fragments.size());
  std::vector<bool> has_left(fragments.size());
  std::vector<WordGap> chosen;
  std::vector<int> widths;
  for (const WordGap& gap : find_gaps(fragments, text_size, columns, deadline)) {
    if (has_right[gap.left] || has_left[gap.right]) continue;
    has_right[gap.left] = has_left[gap.right] = true;
    chosen.push_back(gap);
    widths.push_back(gap.box.width() * 100 / gap.size);
  }

  // On a page of few words, the usual gap may be no space at all.
  const int space = std::min(percentile(widths, 40), 160);
  FragmentChains chains;
  if (columns) chains.gutters.emplace(fragments, vertical_rules, text_size, space);
  DisjointSets lines(fragments.size());
  for (size_t i = 0; i < chosen.size(); ++i) {
    deadline.check_now_and_then(i);
    const WordGap& gap = chosen[i];
    if (columns && chains.gutters->runs_through(gap.box, gap.size)) {
      chains.gutter_gaps.push_back(gap.box);
    } else {
      lines.join(gap.left, gap.right);
    }
  }
  chains.all = lines.sets();
  return chains;
}

}  // namespace recto
