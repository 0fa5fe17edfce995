#include "structure/ruled_tables.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "structure/arranger.hpp"
#include "structure/tables.hpp"

namespace recto {
namespace {

// Around each set of rules that meet to make a grid of several cells each way.
std::vector<Box> ruled_areas(const RuleGrids& rules) {
  std::vector<Box> boxes = rules.level.boxes();
  const int level_count = int(boxes.size());
  boxes.insert(boxes.end(), rules.upright.boxes().begin(), rules.upright.boxes().end());
  constexpr int slack = 6;
  DisjointSets sets(boxes.size());
  for (int i = 0; i < int(boxes.size()); ++i) {
    rules.level.for_each_in(boxes[i].grown(slack, slack), [&](int other) { sets.join(i, other); });
    rules.upright.for_each_in(boxes[i].grown(slack, slack),
                              [&](int other) { sets.join(i, level_count + other); });
  }
  std::vector<Box> areas;
  for (const std::vector<int>& set : sets.sets()) {
    Box area;
    for (const int i : set) area = united(area, boxes[i]);
    // The length of the rules that are not its frame.
    const Box inside = area.grown(-area.width() / 25 - slack, -area.height() / 25 - slack);
    int64_t across = 0;
    int64_t down = 0;
    for (const int i : set) {
      const Box part = intersection(boxes[i], inside);
      (i < level_count ? across : down) += i < level_count ? part.width() : part.height();
    }
    if (across * 3 > area.width() * 2 && down * 3 > area.height() * 2) areas.push_back(area);
  }
  return areas;
}

// The rules of a newspaper make a grid too.
bool holds_columns_of_prose(std::span<const Piece> pieces, const RuleGrids& rules) {
  size_t prose = 0;
  for (const Stack& stack : find_stacks(pieces, rules.level)) {
    if (stack.prose && stack.pieces.size() >= 8) prose += stack.pieces.size();
  }
  return prose * 5 > pieces.size();
}

}  // namespace

std::vector<Region> take_ruled_tables(std::span<const Piece> pieces, const RuleGrids& rules,
                                      std::vector<int>& rest) {
  const Grid grid = grid_of(pieces);
  std::vector<bool> taken(pieces.size());
  std::vector<Region> tables;
  for (const Box& area : ruled_areas(rules)) {
    std::vector<int> inside;
    grid.for_each_in(area, [&](int i) {
      if (!taken[i] && area.contains(pieces[i].box.centre())) inside.push_back(i);
    });
    std::sort(inside.begin(), inside.end());
    const std::vector<Piece> cells = selection(pieces, inside);
    if (cells.size() < 4 || holds_columns_of_prose(cells, rules)) continue;
    const Arranger arranger(cells, rules);
    Region table = arranger.region_of(arranger.from_the_top());
    table.table = place_in_table(cells, rules, table.paragraphs[0]);
    if (!table.table) continue;
    renumber(table, inside);
    tables.push_back(std::move(table));
    for (const int i : inside) taken[i] = true;
  }
  for (int i = 0; i < int(pieces.size()); ++i) {
    if (!taken[i]) rest.push_back(i);
  }
  return tables;
}

}  // namespace recto
