#include "layout/chains.hpp"

#include <cstdlib>

#include "base/integer.hpp"

namespace recto {
namespace {

struct Gap {
  int left;  // The two fragments.
  int right;
  Box box;
  int size;
  int cost;
};

// Tells a gutter from a wide space: it runs on past many lines, whose edges line up along it.
class Gutters {
 public:
  Gutters(const std::vector<Fragment>& fragments, int text_size)
      : words_(grid_of(fragments, 4 * text_size, [&](const Fragment& fragment) {
          const Box& box = fragment.box;
          const bool slight = fragment.size() * 2 < text_size || box.width() * 3 < fragment.size();
          return slight ? Box{} : Box{box.left, fragment.band.top, box.right, fragment.band.bottom};
        })) {}

  // `space` is the usual width of a space, in hundredths of the text's size.
  [[nodiscard]] bool run_through(const Gap& gap, int space) const {
    const int width = gap.box.width() * 100 / gap.size;
    if (width < 70) return false;
    Support support;
    follow(gap, 1, support);
    follow(gap, -1, support);
    const int aligned = std::max(support.flush_left, support.flush_right);
    const int rows = std::min({aligned, support.on_left + 1, support.on_right + 1});
    const int spaces = width * 10 / std::max(space, 50);  // In tenths.
    return rows >= (spaces >= 45 ? 2 : spaces >= 30 ? 3 : spaces >= 18 ? 5 : 9);
  }

 private:
  struct Support {
    int flush_left = 0;  // Words that start where the gap ends.
    int flush_right = 0;
    int on_left = 0;
    int on_right = 0;
  };

  void follow(const Gap& gap, int direction, Support& support) const {
    const int size = gap.size;
    const int narrowest = std::max(size * 2 / 3, std::min(gap.box.width() / 3, 2 * size));
    const int step = size * 2;
    Box channel = gap.box;
    Point edges{gap.box.left, gap.box.right};
    for (int turn = 0, blank = 0; turn < 24 && blank < 4; ++turn) {
      channel.top = direction > 0 ? gap.box.bottom + turn * step : gap.box.top - (turn + 1) * step;
      channel.bottom = channel.top + step;
      const auto for_each_word = [&](const Box& zone, const auto& visit) {
        words_.for_each_in(zone, [&](int i) {
          const int y = words_[i].centre().y;
          if (y >= channel.top && y < channel.bottom) visit(words_[i]);
        });
      };
      Box rest = channel;
      for_each_word(channel, [&](const Box& word) {
        if (word.left - channel.left > channel.right - word.right) {
          rest.right = std::min(rest.right, word.left);
        } else {
          rest.left = std::max(rest.left, word.right);
        }
      });
      if (rest.width() < narrowest) return;
      channel = rest;

      const Box zone = channel.grown(6 * size, 0);
      Point nearest{zone.left, zone.right};
      for_each_word(zone, [&](const Box& word) {
        if (word.right <= channel.left) nearest.x = std::max(nearest.x, word.right);
        if (word.left >= channel.right) nearest.y = std::min(nearest.y, word.left);
      });
      const bool on_left = nearest.x > zone.left;
      const bool on_right = nearest.y < zone.right;
      support.on_left += on_left ? 1 : 0;
      support.on_right += on_right ? 1 : 0;
      const auto flush = [&](int edge, int start, int side) {
        return std::min(std::abs(edge - start), std::abs(edge - side)) * 2 <= size ? 1 : 0;
      };
      if (on_left) support.flush_right += flush(nearest.x, edges.x, channel.left);
      if (on_right) support.flush_left += flush(nearest.y, edges.y, channel.right);
      blank = on_left || on_right ? 0 : blank + 1;
    }
  }

  Grid words_;
};

std::vector<Gap> find_gaps(const std::vector<Fragment>& fragments, int text_size, bool columns,
                           const Watch& watch) {
  const Grid grid = grid_of(fragments, 4 * text_size, [](const Fragment& f) { return f.box; });
  std::vector<Gap> gaps;
  for (int i = 0; i < int(fragments.size()); ++i) {
    if (i % 1024 == 0) watch.check();
    const Fragment& a = fragments[i];
    const int reach =
        columns ? 4 * std::max(a.size(), std::min(text_size, 3 * a.size())) : grid.extent().width();
    const Box zone{a.box.right, a.right_tip.top, a.box.right + reach, a.right_tip.bottom};
    grid.for_each_in(zone, [&](int j) {
      const Fragment& b = fragments[j];
      if (b.box.left <= a.box.left) return;
      const int low = std::min(a.right_end.height(), b.left_end.height());
      const int tall = std::max(a.right_end.height(), b.left_end.height());
      const int width = b.box.left - a.box.right;
      const bool tips_meet = width < tall && overlap(a.right_tip, b.left_tip) * 3 > low * 2;
      if ((overlap(a.right_end, b.left_end) * 2 < low && !tips_meet) || width < -2 * tall) return;
      // A dash or a bullet stands between words, half-way up.
      const Fragment& lower = a.size() < b.size() ? a : b;
      const bool sign = lower.glyphs.size() <= 2 && lower.box.width() * 3 >= tall &&
                        tall <= 2 * text_size && width <= 2 * tall;
      if (tall * 10 > low * 23 && !sign) return;
      const int size = std::max(low, std::min(tall, text_size));
      if (columns && width > 4 * size) return;
      const int misfit = std::abs(a.right_end.top - b.left_end.top) +
                         std::abs(a.right_end.bottom - b.left_end.bottom);
      const Box box{a.box.right, std::min(a.right_end.top, b.left_end.top), b.box.left,
                    std::max(a.right_end.bottom, b.left_end.bottom)};
      gaps.push_back({i, j, box, size, (2 * std::abs(width) + misfit) * 64 / size});
    });
  }
  sort_by(gaps, [](const Gap& gap) { return gap.cost; });
  return gaps;
}

}  // namespace

std::vector<std::vector<int>> chain_fragments(const std::vector<Fragment>& fragments,
                                              const Grid& vertical_rules, int text_size,
                                              bool columns, const Watch& watch) {
  std::vector<bool> has_right(fragments.size());
  std::vector<bool> has_left(fragments.size());
  std::vector<Gap> chosen;
  std::vector<int> widths;
  for (const Gap& gap : find_gaps(fragments, text_size, columns, watch)) {
    if (has_right[gap.left] || has_left[gap.right]) continue;
    has_right[gap.left] = has_left[gap.right] = true;
    chosen.push_back(gap);
    widths.push_back(gap.box.width() * 100 / gap.size);
  }

  // On a page of few words, the usual gap may be no space at all.
  const int space = std::min(percentile(widths, 40), 160);
  const Gutters gutters(fragments, text_size);
  DisjointSets lines(fragments.size());
  for (size_t i = 0; i < chosen.size(); ++i) {
    if (i % 256 == 0) watch.check();
    const Gap& gap = chosen[i];
    if (columns && (vertical_rules.any_in(gap.box) || gutters.run_through(gap, space))) continue;
    lines.join(gap.left, gap.right);
  }
  std::vector<std::vector<int>> chains = lines.sets();
  for (std::vector<int>& chain : chains) {
    sort_by(chain, [&](int i) { return fragments[i].box.left; });
  }
  return chains;
}

}  // namespace recto
