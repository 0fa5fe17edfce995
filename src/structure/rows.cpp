// Joins lines that stand side by side into rows, where they are to be read across.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/integer.hpp"
#include "structure/steps.hpp"

namespace recto {
namespace {

// The nearest line to the right (1) or left (-1) at the same height; -1 if there is none.
int beside(std::span<const LineBox> lines, const BoxIndex& index, int from, int direction) {
  const Box& box = lines[from].box;
  const int middle = box.centre().x;
  int nearest = -1;
  // Near ones first, so that a wide table does not look at each of its cells for every other.
  for (int reach = 8 * box.height(); nearest < 0; reach *= 4) {
    const Box zone{direction > 0 ? middle : box.left - reach, box.top,
                   direction > 0 ? box.right + reach : middle, box.bottom};
    nearest = index.nearest_in(zone, [&](int i) {
      const Box& other = lines[i].box;
      const int low = std::min(box.height(), other.height());
      if ((other.centre().x - middle) * direction <= 0 || x_overlap(box, other) > low ||
          y_overlap(box, other) * 2 <= low)
        return unfit;
      return direction > 0 ? other.left : -other.right;
    });
    if (reach > index.extent().width()) break;
  }
  return nearest;
}

int lines_beside(std::span<const LineBox> lines, const LineStack& stack, const Box& other) {
  return int(std::count_if(stack.lines.begin(), stack.lines.end(), [&](int i) {
    return y_overlap(lines[i].box, other) * 2 > lines[i].height();
  }));
}

// Counts also those with other lines between them, as in a table with empty cells.
int shared_baselines(std::span<const LineBox> lines, const LineStack& left,
                     const LineStack& right) {
  int shared = 0;
  for (size_t a = 0, b = 0; a < left.lines.size() && b < right.lines.size();) {
    const int drop = lines[right.lines[b]].baseline() - lines[left.lines[a]].baseline();
    shared += std::abs(drop) * 4 <= std::min(left.height, right.height) ? 1 : 0;
    ++(drop > 0 ? a : b);
  }
  return shared;
}

// The lines of two stacks that are next to each other.
struct StackLinks {
  std::vector<std::pair<int, int>> links;
  int aligned = 0;  // Links whose baselines agree.
};

// Two blocks of several long lines, each flush left, with more room between them than a label and
// its value have. Had they been rows, they would have been found as a table.
bool are_addresses(std::span<const LineBox> lines, const LineStack& left, const LineStack& right) {
  const auto is_block = [&](const LineStack& stack) {
    const auto is_flush = [&](int i) {
      return (lines[i].box.left - stack.box.left) * 2 < stack.height;
    };
    const auto is_long = [&](int i) { return lines[i].box.width() > 5 * stack.height; };
    return stack.lines.size() >= 3 && stack.lines.size() <= 8 &&
           std::ranges::all_of(stack.lines, is_flush) &&
           std::ranges::count_if(stack.lines, is_long) * 2 > std::ssize(stack.lines);
  };
  return is_block(left) && is_block(right) && right.box.left - left.box.right > 6 * left.height;
}

// Whether each line on the left that has one of the prose beside it starts a paragraph of that, as
// a term does its definition.
bool are_hanging_terms(std::span<const LineBox> lines, const LineStack& terms,
                       const LineStack& prose, const StackLinks& pairing) {
  if (terms.box.width() > 14 * terms.height || pairing.aligned < std::ssize(pairing.links))
    return false;
  return std::ranges::all_of(pairing.links, [&](std::pair<int, int> link) {
    const Box& box = lines[link.second].box;
    if (box.left - lines[link.first].box.left > 14 * terms.height) return false;
    if (link.second == prose.lines[0]) return true;
    const Box& before = lines[std::ranges::find(prose.lines, link.second)[-1]].box;
    return (box.top - before.bottom) * 2 > prose.height ||
           prose.box.right - before.right > 6 * prose.height;
  });
}

bool read_across(std::span<const LineBox> lines, const LineStack& left, const LineStack& right,
                 const StackLinks& pairing) {
  if (left.prose && right.prose) return false;
  const int on_left = lines_beside(lines, left, right.box);
  const int on_right = lines_beside(lines, right, left.box);
  const int fewer = std::min(on_left, on_right);
  if (are_addresses(lines, left, right)) return false;
  if (!left.prose && !right.prose)
    return fewer < 4 ||
           std::max(pairing.aligned, shared_baselines(lines, left, right)) * 2 >= fewer;

  if (right.prose && are_hanging_terms(lines, left, right, pairing)) return true;

  // Beside prose: bullets, line numbers, prices and page numbers, or a part of a broken line.
  const LineStack& other = left.prose ? right : left;
  const int others = left.prose ? on_right : on_left;
  if (pairing.aligned * 4 < others * 3) return false;
  const auto [a, b] = pairing.links.front();
  const int gap = lines[b].box.left - lines[a].box.right;
  return other.box.width() <= (right.prose && gap < 3 * other.height ? 6 : 4) * other.height ||
         x_overlap(left.box, right.box) > 0 || (other.lines.size() == 1 && gap <= other.height) ||
         (pairing.aligned >= 2 && other.box.width() < 12 * other.height &&
          pairing.aligned * 4 >= std::max(on_left, on_right) * 3);
}

// A bullet or a number just before a line does not make the row tabular.
LineBox outline_of(const std::vector<LineBox>& row, const BoxIndex& vertical_rules) {
  LineBox whole =
      *std::ranges::max_element(row, {}, [](const LineBox& line) { return line.box.width(); });
  whole.box.left = row.front().box.left;
  whole.box.right = std::max(whole.box.right, row.back().box.right);
  const int height = whole.height();
  for (size_t i = 1; i < row.size(); ++i) {
    const Box& before = row[i - 1].box;
    const Box& after = row[i].box;
    const Box gap{before.right, before.top, after.left, before.bottom};
    const bool marker = i == 1 && before.width() * 2 <= 3 * height && after.width() > 8 * height &&
                        gap.width() < 3 * height;
    const bool close = marker || gap.width() * 3 < height * 2;
    whole.tabular |= !close || vertical_rules.any_in(gap);
  }
  return whole;
}

}  // namespace

std::vector<Row> find_rows(std::span<const LineBox> lines, std::span<const LineStack> stacks,
                           std::span<const Box> gutters, const BoxIndex& vertical_rules) {
  std::vector<int> stack_of(lines.size());
  for (int s = 0; s < int(stacks.size()); ++s) {
    for (const int line : stacks[s].lines) stack_of[line] = s;
  }
  const BoxIndex index = index_of(lines, 64, &LineBox::box);
  const BoxIndex gaps({gutters.begin(), gutters.end()}, 256);
  std::map<std::pair<int, int>, StackLinks> pairings;
  for (int a = 0; a < int(lines.size()); ++a) {
    const int b = beside(lines, index, a, 1);
    if (b < 0 || beside(lines, index, b, -1) != a) continue;
    const Box& left = lines[a].box;
    const Box& right = lines[b].box;
    const auto [low, tall] = std::minmax({left.height(), right.height()});
    if (tall > 2 * low) continue;
    const Box between{left.centre().x, left.centre().y, right.centre().x, left.centre().y + 1};
    const bool beside_prose = stacks[stack_of[a]].prose || stacks[stack_of[b]].prose;
    const bool both_long = std::min(left.width(), right.width()) > 10 * tall;
    if (gaps.any_in(between) || (beside_prose && both_long && vertical_rules.any_in(between)))
      continue;
    // A label between two columns of prose belongs to the nearer.
    if (const int c = stacks[stack_of[a]].prose ? beside(lines, index, b, 1) : -1;
        c >= 0 && !stacks[stack_of[b]].prose && stacks[stack_of[c]].prose &&
        lines[c].box.left - right.right < right.left - left.right)
      continue;
    StackLinks& pairing = pairings[{stack_of[a], stack_of[b]}];
    pairing.links.emplace_back(a, b);
    if (std::abs(lines[a].baseline() - lines[b].baseline()) * 4 <= low) ++pairing.aligned;
  }

  // Bullets and terms belong to the prose that they mark, and are not joined to another column.
  std::vector<int> marked(stacks.size());
  std::iota(marked.begin(), marked.end(), 0);
  for (const auto& [pair, pairing] : pairings) {
    const LineStack& left = stacks[pair.first];
    const LineStack& right = stacks[pair.second];
    const bool is_bullet =
        left.box.width() < 2 * right.height && right.box.left - left.box.right < 2 * right.height;
    if (right.prose &&
        (is_bullet || (!left.prose && are_hanging_terms(lines, left, right, pairing))))
      marked[pair.first] = pair.second;
  }

  DisjointSets sets(lines.size());
  for (const auto& [pair, pairing] : pairings) {
    if (marked[pair.second] != pair.second && marked[pair.first] == pair.first &&
        stacks[pair.first].box.width() > 3 * stacks[pair.first].height)
      continue;
    if (!read_across(lines, stacks[pair.first], stacks[pair.second], pairing)) continue;
    for (const auto& [a, b] : pairing.links) sets.join(a, b);
  }
  std::vector<Row> rows;
  for (const std::vector<int>& members : sets.sets()) {
    Row& row = rows.emplace_back();
    for (const int i : members) row.lines.push_back(lines[i]);
    sort_by(row.lines, [](const LineBox& line) { return line.box.left; });
    row.outline = outline_of(row.lines, vertical_rules);
  }
  return rows;
}

std::vector<Row> rows_of_one_column(std::span<const LineBox> lines,
                                    const BoxIndex& vertical_rules) {
  std::vector<LineStack> singles;
  for (const LineBox& line : lines)
    singles.push_back({{int(singles.size())}, line.box, line.height()});
  std::vector<Row> rows = find_rows(lines, singles, {}, vertical_rules);
  sort_by(rows, [](const Row& row) { return row.outline.box.centre().y; });
  return rows;
}

}  // namespace recto
