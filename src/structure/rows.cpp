#include "structure/rows.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/integer.hpp"

namespace recto {
namespace {

// The nearest piece to the right (1) or left (-1) at the same height; -1 if there is none.
int beside(std::span<const Piece> pieces, const Grid& grid, int from, int direction) {
  const Box& box = pieces[from].box;
  const int middle = box.centre().x;
  int nearest = -1;
  const auto rank = [&](int i) {
    return std::pair(direction > 0 ? pieces[i].box.left : -pieces[i].box.right, i);
  };
  // Near ones first, so that a wide table does not look at each of its cells for every other.
  for (int reach = 8 * box.height(); nearest < 0; reach *= 4) {
    const Box zone{direction > 0 ? middle : box.left - reach, box.top,
                   direction > 0 ? box.right + reach : middle, box.bottom};
    grid.for_each_in(zone, [&](int i) {
      const Box& other = pieces[i].box;
      if ((other.centre().x - middle) * direction <= 0) return;
      if (x_overlap(box, other) > std::min(box.height(), other.height())) return;
      if (y_overlap(box, other) * 2 <= std::min(box.height(), other.height())) return;
      if (nearest < 0 || rank(i) < rank(nearest)) nearest = i;
    });
    if (reach > grid.extent().width()) break;
  }
  return nearest;
}

int lines_beside(std::span<const Piece> pieces, const Stack& stack, const Box& other) {
  return int(std::count_if(stack.pieces.begin(), stack.pieces.end(), [&](int i) {
    return y_overlap(pieces[i].box, other) * 2 > pieces[i].height();
  }));
}

// Whether or not other pieces stand between them, as they do in all but the gaps of a table.
int shared_baselines(std::span<const Piece> pieces, const Stack& left, const Stack& right) {
  int shared = 0;
  for (size_t a = 0, b = 0; a < left.pieces.size() && b < right.pieces.size();) {
    const int drop = pieces[right.pieces[b]].baseline - pieces[left.pieces[a]].baseline;
    shared += std::abs(drop) * 4 <= std::min(left.height, right.height) ? 1 : 0;
    ++(drop > 0 ? a : b);
  }
  return shared;
}

struct Pairing {
  std::vector<std::pair<int, int>> links;
  int aligned = 0;  // Links whose baselines agree.
};

bool read_across(std::span<const Piece> pieces, const Stack& left, const Stack& right,
                 const Pairing& pairing) {
  if (left.prose && right.prose) return false;
  const int on_left = lines_beside(pieces, left, right.box);
  const int on_right = lines_beside(pieces, right, left.box);
  const int fewer = std::min(on_left, on_right);
  if (!left.prose && !right.prose)
    return fewer < 4 ||
           std::max(pairing.aligned, shared_baselines(pieces, left, right)) * 2 >= fewer;

  // Beside prose: bullets, line numbers, prices and page numbers, or a piece of a broken line.
  const Stack& other = left.prose ? right : left;
  const int others = left.prose ? on_right : on_left;
  if (pairing.aligned * 4 < others * 3) return false;
  const auto [a, b] = pairing.links.front();
  const int gap = pieces[b].box.left - pieces[a].box.right;
  return other.box.width() <= 4 * other.height || x_overlap(left.box, right.box) > 0 ||
         (other.pieces.size() == 1 && gap <= other.height) ||
         (pairing.aligned >= 2 && other.box.width() < 12 * other.height &&
          pairing.aligned * 4 >= std::max(on_left, on_right) * 3);
}

}  // namespace

std::vector<std::vector<int>> find_rows(std::span<const Piece> pieces,
                                        std::span<const Stack> stacks,
                                        std::span<const Box> column_gaps,
                                        const Grid& upright_rules) {
  std::vector<int> stack_of(pieces.size());
  for (int s = 0; s < int(stacks.size()); ++s) {
    for (const int piece : stacks[s].pieces) stack_of[piece] = s;
  }
  const Grid grid = grid_of(pieces);
  const Grid gaps({column_gaps.begin(), column_gaps.end()}, 256);
  std::map<std::pair<int, int>, Pairing> pairings;
  for (int a = 0; a < int(pieces.size()); ++a) {
    const int b = beside(pieces, grid, a, 1);
    if (b < 0 || beside(pieces, grid, b, -1) != a) continue;
    const Box& left = pieces[a].box;
    const Box& right = pieces[b].box;
    const auto [low, tall] = std::minmax({left.height(), right.height()});
    if (tall > 2 * low) continue;
    const Box between{left.centre().x, left.centre().y, right.centre().x, left.centre().y + 1};
    const bool beside_prose = stacks[stack_of[a]].prose || stacks[stack_of[b]].prose;
    const bool both_long = std::min(left.width(), right.width()) > 10 * tall;
    if (gaps.any_in(between) || (beside_prose && both_long && upright_rules.any_in(between)))
      continue;
    Pairing& pairing = pairings[{stack_of[a], stack_of[b]}];
    pairing.links.emplace_back(a, b);
    if (std::abs(pieces[a].baseline - pieces[b].baseline) * 4 <= low) ++pairing.aligned;
  }

  // Bullets belong to the prose that they mark, and lead no further than it would.
  std::vector<int> marked(stacks.size());
  std::iota(marked.begin(), marked.end(), 0);
  for (const auto& [pair, pairing] : pairings) {
    const Stack& left = stacks[pair.first];
    const Stack& right = stacks[pair.second];
    if (right.prose && left.box.width() < 2 * right.height &&
        right.box.left - left.box.right < 2 * right.height)
      marked[pair.first] = pair.second;
  }

  DisjointSets sets(pieces.size());
  for (const auto& [pair, pairing] : pairings) {
    if (marked[pair.second] != pair.second && marked[pair.first] == pair.first &&
        stacks[pair.first].box.width() > 3 * stacks[pair.first].height)
      continue;
    if (!read_across(pieces, stacks[pair.first], stacks[pair.second], pairing)) continue;
    for (const auto& [a, b] : pairing.links) sets.join(a, b);
  }
  std::vector<std::vector<int>> rows = sets.sets();
  for (std::vector<int>& row : rows) sort_by(row, [&](int i) { return pieces[i].box.left; });
  return rows;
}

}  // namespace recto
