// Reading order: a topological sort of the blocks, by a relation between pairs of them.
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>

#include "base/integer.hpp"
#include "structure/steps.hpp"

namespace recto {
namespace {

class Precedence {
 public:
  Precedence(std::span<const Box> blocks, std::span<const Box> gutters, const Deadline& deadline)
      : boxes_({blocks.begin(), blocks.end()}, 64), blocks_(blocks.size()) {
    const BoxIndex index({gutters.begin(), gutters.end()}, 256);
    for (int i = 0; i < int(blocks.size()); ++i) {
      deadline.check_now_and_then(size_t(i));
      const Box& box = blocks[i];
      Surroundings& block = blocks_[i];
      block.rows = {boxes_.extent().left, box.top, boxes_.extent().right, box.bottom};
      const Box own_rows = block.rows;
      index.for_each_in(own_rows, [&](int g) {
        const Box& gutter = gutters[g];
        if (y_overlap(box, gutter) * 2 <= std::min(box.height(), gutter.height())) return;
        if ((box.left - gutter.right) * 8 > -box.width()) block.gutters_on_left.push_back(g);
        if ((gutter.left - box.right) * 8 <= -box.width()) return;
        block.gutters_on_right.push_back(g);
        block.rows = united(block.rows, gutter);
      });
      boxes_.for_each_in({box.left, boxes_.extent().top, box.right, box.top}, [&](int above) {
        block.gap_above = std::min(block.gap_above, box.top - blocks[above].bottom);
      });
      boxes_.for_each_in(own_rows, [&](int other) { block.is_note |= is_note_beside(i, other); });
    }
  }

  // Only blocks under it, level with it or beside the same gutter are looked at, so a page of
  // scattered words does not take the square of their number.
  template <typename Visit>
  void for_each_after(int first, const Visit& visit) const {
    const Box& box = boxes_[first];
    const Box& rows = blocks_[first].rows;
    boxes_.for_each_in(rows, [&](int second) {
      if (second != first && precedes(first, second)) visit(second);
    });
    boxes_.for_each_in({box.left, rows.bottom, box.right, boxes_.extent().bottom}, [&](int second) {
      if (boxes_[second].top >= rows.bottom && precedes(first, second)) visit(second);
    });
  }

 private:
  struct Surroundings {
    Box rows;  // Across the page, as tall as the block and the gutters on its right.
    std::vector<int> gutters_on_left;
    std::vector<int> gutters_on_right;
    int gap_above = INT32_MAX;  // To the block above.
    bool is_note = false;
  };

  // A caption or a note, alone in the margin of a tall block, is read after that block.
  [[nodiscard]] bool is_note_beside(int note, int block) const {
    const Box& a = boxes_[note];
    const Box& b = boxes_[block];
    return a.height() * 5 < b.height() && y_overlap(a, b) * 2 >= a.height() &&
           x_overlap(a, b) <= 0 &&
           std::min(blocks_[note].gap_above, a.top - b.top) * 3 > b.height();
  }

  [[nodiscard]] bool gutter_between(int left, int right) const {
    const std::vector<int>& gutters = blocks_[left].gutters_on_right;
    return std::ranges::find_first_of(gutters, blocks_[right].gutters_on_left) != gutters.end();
  }

  [[nodiscard]] bool precedes(int first, int second) const {
    const Box& a = boxes_[first];
    const Box& b = boxes_[second];
    const int across = x_overlap(a, b);
    if (blocks_[first].is_note && across <= 0) return false;
    if (is_note_beside(second, first) || gutter_between(first, second)) return true;
    if (gutter_between(second, first)) return false;
    const bool level = y_overlap(a, b) * 2 > std::min(a.height(), b.height());
    if (level && across * 2 < std::min(a.width(), b.width())) return a.centre().x < b.centre().x;
    // Tall blocks that only touch at their edges are in two columns, even if one starts lower.
    const bool are_tall = std::min(a.height(), b.height()) > std::max(a.width(), b.width());
    if (are_tall && across > 0 && across * 4 < std::min(a.width(), b.width()))
      return a.centre().x < b.centre().x;
    return across > 0 && a.top < b.top;
  }

  BoxIndex boxes_;
  std::vector<Surroundings> blocks_;
};

// The measure and leading of a column of running text.
struct Setting {
  int left = 0;
  int right = 0;
  int pitch = 0;

  [[nodiscard]] int width() const { return right - left; }
  // Perspective changes the leading of a photographed page even once its lines are level.
  [[nodiscard]] bool is_like(const Setting& other) const {
    return std::abs(width() - other.width()) * 12 <= width() &&
           std::abs(pitch - other.pitch) * 4 <= pitch;
  }
};

std::optional<Setting> setting_of(const Region& region) {
  std::vector<int> lefts;
  std::vector<int> rights;
  std::vector<int> pitches;
  for (const std::vector<Row>& rows : region.paragraphs) {
    for (size_t n = 1; n < rows.size(); ++n) {
      lefts.push_back(rows[n].outline.box.left);
      rights.push_back(rows[n - 1].outline.box.right);
      pitches.push_back(rows[n].outline.baseline() - rows[n - 1].outline.baseline());
    }
  }
  if (region.table || pitches.size() < 2 || region.paragraphs[0][0].lines[0].quarter_turns != 0) {
    return {};
  }
  const Setting setting{median(lefts), median(rights), median(pitches)};
  if (setting.width() < 6 * setting.pitch) return {};
  return setting;
}

// Whether a paragraph breaks off at the foot of one column and goes on in the next.
bool runs_on(const Region& from, const Setting& a, const Region& to, const Setting& b) {
  const Box& last = from.paragraphs.back().back().outline.box;
  const Box& first = to.paragraphs.front().front().outline.box;
  return a.right - last.right < a.pitch / 2 && first.left - b.left < b.pitch / 3 &&
         first.top < last.bottom && b.left > a.right && (b.left - a.right) * 3 < a.width();
}

}  // namespace

void read_insets_after_columns(std::vector<Region>& regions) {
  constexpr size_t most_in_an_inset = 12;
  std::vector<std::optional<Setting>> settings;
  std::ranges::transform(regions, std::back_inserter(settings), setting_of);
  for (size_t from = 0; from < regions.size(); ++from) {
    if (!settings[from]) continue;
    const Setting column = *settings[from];
    bool has_inset = false;
    for (size_t to = from + 1; to < std::min(regions.size(), from + most_in_an_inset); ++to) {
      const std::optional<Setting> other = settings[to];
      if (!other) continue;
      if (!column.is_like(*other)) {
        // A quotation or a footnote keeps within its column, and stays where it is.
        has_inset |= other->left < column.left - 2 * column.pitch ||
                     other->right > column.right + 2 * column.pitch;
        continue;
      }
      if (has_inset && runs_on(regions[from], column, regions[to], *other)) {
        const auto move_up = [&](auto* items) {
          std::rotate(items + from + 1, items + to, items + to + 1);
        };
        move_up(regions.data());
        move_up(settings.data());
      }
      break;
    }
  }
}

std::vector<int> reading_order(std::span<const Box> blocks, std::span<const Box> gutters,
                               const Deadline& deadline) {
  const Precedence precedence(blocks, gutters, deadline);
  std::vector<int> order(blocks.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int i) { return std::pair(blocks[i].top, blocks[i].left); });
  std::vector<int64_t> predecessors(blocks.size());  // Their area.
  const auto weight = [&](int block) { return blocks[block].area() + 1; };
  for (const int block : order) {
    deadline.check_now_and_then(size_t(block));
    precedence.for_each_after(block, [&](int later) { predecessors[later] += weight(block); });
  }
  // Next is the highest block with no predecessor left. A cycle is mostly due to a speck or a
  // label, so it is broken where the least is passed over.
  for (auto place = order.begin(); place != order.end(); ++place) {
    deadline.check_now_and_then(size_t(place - order.begin()));
    auto next = std::find_if(place, order.end(), [&](int i) { return predecessors[i] == 0; });
    if (next == order.end())
      next =
          std::ranges::min_element(place, order.end(), {}, [&](int i) { return predecessors[i]; });
    std::rotate(place, next, next + 1);
    precedence.for_each_after(*place, [&](int later) { predecessors[later] -= weight(*place); });
  }
  return order;
}

}  // namespace recto
