#include "structure/column_gaps.hpp"

#include <algorithm>

#include "base/integer.hpp"

namespace recto {
namespace {

struct Channel {
  Box gap;
  Box columns;     // Around the lines on both sides.
  int height = 0;  // Of those lines.
  int lines = 0;
};

// The nearest piece on the right that shares any of the rows of `box`; -1 if there is none.
int facing(const Grid& grid, const Box& box) {
  int nearest = -1;
  grid.for_each_in({box.right, box.top, box.right + box.width(), box.bottom}, [&](int i) {
    if (grid[i].left < box.right) return;
    if (nearest < 0 || std::pair(grid[i].left, i) < std::pair(grid[nearest].left, nearest))
      nearest = i;
  });
  return nearest;
}

// Follows the right edge of a stack for as long as prose faces it across one straight channel.
void add_channels(const Grid& grid, const Stack& stack, const std::vector<bool>& is_prose,
                  bool needs_prose, std::vector<Channel>& channels) {
  bool open = false;
  for (const int piece : stack.pieces) {
    const Box& line = grid[piece];
    if (open && line.right >= channels.back().gap.right) open = false;
    const int other = facing(grid, line);
    if (other < 0 || (needs_prose && !is_prose[other])) continue;
    const Box gap{line.right, line.top, grid[other].left, line.bottom};
    if (gap.empty()) continue;
    if (!open || x_overlap(gap, channels.back().gap) <= 0)
      channels.push_back({gap, {}, stack.height});
    open = true;
    Channel& channel = channels.back();
    channel.gap = {std::max(gap.left, channel.gap.left), channel.gap.top,
                   std::min(gap.right, channel.gap.right), gap.bottom};
    channel.columns = united(channel.columns, united(line, grid[other]));
    ++channel.lines;
  }
}

// What is left of `slice` beside the things in it, on their roomier side.
Box clear_part(Box slice, const Grid& obstacles) {
  const Box whole = slice;
  obstacles.for_each_in(whole, [&](int i) {
    const Box& box = obstacles[i];
    if (box.left - whole.left > whole.right - box.right) {
      slice.right = std::min(slice.right, box.left);
    } else {
      slice.left = std::max(slice.left, box.right);
    }
  });
  return slice;
}

// Grows the gap down (1) or up (-1) for as long as some of it is clear and has text beside it.
void extend(Channel& channel, int direction, const Grid& grid, const Grid& level_rules) {
  const int height = channel.height;
  const int step = std::max(height / 4, 1);
  const int narrowest = std::clamp(channel.gap.width() / 4, 1, step);
  Box& gap = channel.gap;
  Box slice = gap;
  Box before_band;  // As it was before the last band of white across both columns.
  Box beyond_band;  // Around the text past that band.
  for (int blank = 0; blank < 12 * height; blank += step) {
    slice.top = direction > 0 ? slice.bottom : slice.top - step;
    slice.bottom = slice.top + step;
    slice = clear_part(clear_part(slice, grid), level_rules);
    if (slice.width() < narrowest) break;
    const Box across{channel.columns.left, slice.top, channel.columns.right, slice.bottom};
    if (!grid.any_in(across)) continue;
    if (blank * 3 >= height * 2) {
      before_band = gap;
      beyond_band = {};
    }
    grid.for_each_in(across, [&](int i) { beyond_band = united(beyond_band, grid[i]); });
    gap = {slice.left, std::min(gap.top, slice.top), slice.right,
           std::max(gap.bottom, slice.bottom)};
    blank = -step;
  }
  // One line past such a band is a running head, a page number, or the heading of what follows.
  const bool under_text =
      direction < 0 && slice.width() < narrowest && beyond_band.top > grid.extent().top + height;
  if (!before_band.empty() && beyond_band.height() < height * 3 / 2 && !under_text)
    gap = before_band;
}

}  // namespace

std::vector<Box> find_column_gaps(std::span<const Piece> pieces, std::span<const Stack> stacks,
                                  const Grid& level_rules, Sides sides) {
  const Grid grid = grid_of(pieces);
  std::vector<bool> is_prose(pieces.size());
  for (const Stack& stack : stacks) {
    for (const int piece : stack.pieces) is_prose[piece] = stack.prose;
  }
  std::vector<Channel> channels;
  for (const Stack& stack : stacks) {
    if (!stack.prose && sides == Sides::both_prose) continue;
    add_channels(grid, stack, is_prose, !stack.prose || sides == Sides::both_prose, channels);
  }
  std::vector<Box> gaps;
  for (Channel& channel : channels) {
    if (channel.lines < 2) continue;
    extend(channel, 1, grid, level_rules);
    extend(channel, -1, grid, level_rules);
    const int x = channel.gap.centre().x;
    gaps.push_back({x, channel.gap.top, x + 1, channel.gap.bottom});
  }
  return gaps;
}

}  // namespace recto
