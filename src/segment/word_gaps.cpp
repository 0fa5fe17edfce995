// Pairs each fragment with the one that follows it in its line.
#include <cstdlib>

#include "base/integer.hpp"
#include "segment/fragments.hpp"

namespace recto {

std::vector<WordGap> find_word_gaps(const std::vector<WordFragment>& fragments, int text_size,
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
  std::vector<bool> has_right(fragments.size());
  std::vector<bool> has_left(fragments.size());
  std::vector<WordGap> chosen;
  for (const WordGap& gap : gaps) {
    if (has_right[gap.left] || has_left[gap.right]) continue;
    has_right[gap.left] = has_left[gap.right] = true;
    chosen.push_back(gap);
  }
  return chosen;
}

}  // namespace recto
