#include "segment/gutters.hpp"

#include <algorithm>
#include <cstdlib>

namespace recto {

// Counts of the lines above and below a gap.
struct Gutters::Support {
  int flush_left = 0;  // Those with a word that starts where the gap ends.
  int flush_right = 0;
  int on_left = 0;
  int on_right = 0;
};

Gutters::Gutters(const std::vector<Fragment>& fragments, const Grid& vertical_rules, int text_size,
                 int space)
    : words_(grid_of(fragments, 4 * text_size,
                     [&](const Fragment& fragment) {
                       const Box& box = fragment.box;
                       const bool slight =
                           fragment.size() * 2 < text_size || box.width() * 3 < fragment.size();
                       return slight ? Box{}
                                     : Box{box.left, fragment.band.top, box.right,
                                           fragment.band.bottom};
                     })),
      rules_(vertical_rules),
      space_(std::max(space, 50)) {}

bool Gutters::run_through(const Box& gap, int size) const {
  if (rules_.any_in(gap)) return true;
  const int width = gap.width() * 100 / size;
  if (width < 70) return false;
  Support support;
  follow(gap, size, 1, support);
  follow(gap, size, -1, support);
  const int aligned = std::max(support.flush_left, support.flush_right);
  const int rows = std::min({aligned, support.on_left + 1, support.on_right + 1});
  // Spaces line up by chance, in typescripts above all, so a narrow gap needs more rows.
  const int spaces = width * 10 / space_;  // In tenths.
  return rows >= (spaces >= 45 ? 2 : spaces >= 30 ? 3 : spaces >= 18 ? 5 : 9);
}

void Gutters::follow(const Box& gap, int size, int direction, Support& support) const {
  const int narrowest = std::max(size * 2 / 3, std::min(gap.width() / 3, 2 * size));
  const int step = size * 2;
  Box channel = gap;
  for (int turn = 0, blank = 0; turn < 24 && blank < 4; ++turn) {
    channel.top = direction > 0 ? gap.bottom + turn * step : gap.top - (turn + 1) * step;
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
    Box clear = zone;  // Between the nearest words.
    for_each_word(zone, [&](const Box& word) {
      if (word.right <= channel.left) clear.left = std::max(clear.left, word.right);
      if (word.left >= channel.right) clear.right = std::min(clear.right, word.left);
    });
    const bool on_left = clear.left > zone.left;
    const bool on_right = clear.right < zone.right;
    support.on_left += on_left ? 1 : 0;
    support.on_right += on_right ? 1 : 0;
    const auto flush = [&](int edge, int start, int side) {
      return std::min(std::abs(edge - start), std::abs(edge - side)) * 2 <= size ? 1 : 0;
    };
    if (on_left) support.flush_right += flush(clear.left, gap.left, channel.left);
    if (on_right) support.flush_left += flush(clear.right, gap.right, channel.right);
    blank = on_left || on_right ? 0 : blank + 1;
  }
}

}  // namespace recto
