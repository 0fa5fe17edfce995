#include "structure/arranger.hpp"

#include <algorithm>

#include "base/integer.hpp"
#include "structure/paragraphs.hpp"
#include "structure/rows.hpp"
#include "structure/tables.hpp"

namespace recto {
namespace {

// A row as one piece. A bullet or a number just before a line does not make it a table's.
Piece piece_of(std::span<const Piece> pieces, const std::vector<int>& row,
               const Grid& upright_rules) {
  const Piece& widest = pieces[*std::max_element(row.begin(), row.end(), [&](int a, int b) {
    return pieces[a].box.width() < pieces[b].box.width();
  })];
  Piece whole = widest;
  whole.box.left = pieces[row.front()].box.left;
  whole.box.right = std::max(whole.box.right, pieces[row.back()].box.right);
  for (size_t i = 1; i < row.size(); ++i) {
    const Box& before = pieces[row[i - 1]].box;
    const Box& after = pieces[row[i]].box;
    const Box gap{before.right, before.top, after.left, before.bottom};
    const bool marker = i == 1 && before.width() * 2 <= 3 * widest.height() &&
                        after.width() > 8 * widest.height() && gap.width() < 3 * widest.height();
    const bool close = marker || (gap.width() * 3 < widest.height() * 2);
    whole.tabular |= !close || upright_rules.any_in(gap);
  }
  return whole;
}

// The end of the table that starts at `first`, which is `first` if none does. A table may have
// a line or two in it that is not split: a heading, or the rest of a cell.
size_t table_end(std::span<const Piece> rows, std::span<const int> stack, size_t first) {
  if (!rows[stack[first]].tabular) return first;
  size_t last = first;
  for (size_t i = first + 1; i < stack.size() && i <= last + 3; ++i) {
    if (rows[stack[i]].tabular) last = i;
  }
  if (last == first) return first;
  const auto pitch = [&](size_t i) {
    return rows[stack[i]].baseline - rows[stack[i - 1]].baseline;
  };
  const int row_pitch = pitch(last);
  const int width = rows[stack[last]].box.width();
  size_t end = last + 1;
  while (end < stack.size() && is_run_on(pitch(end), row_pitch) &&
         rows[stack[end]].box.width() * 3 < width * 2)
    ++end;
  return end;
}

std::vector<Stack> each_alone(std::span<const Piece> pieces) {
  std::vector<Stack> singles;
  for (int i = 0; i < int(pieces.size()); ++i)
    singles.push_back({{i}, pieces[i].box, pieces[i].height()});
  return singles;
}

}  // namespace

Arranger::Arranger(std::span<const Piece> pieces, std::vector<std::vector<int>> members,
                   const RuleGrids& rules)
    : pieces_(pieces), members_(std::move(members)), rules_(rules) {
  for (const std::vector<int>& row : members_)
    rows_.push_back(piece_of(pieces, row, rules.upright));
}

Arranger::Arranger(std::span<const Piece> pieces, const RuleGrids& rules)
    : Arranger(pieces, find_rows(pieces, each_alone(pieces), {}, rules.upright), rules) {}

std::vector<int> Arranger::from_the_top() const {
  std::vector<int> order(rows_.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int i) { return rows_[i].box.centre().y; });
  return order;
}

Region Arranger::region_of(std::span<const int> stack) const {
  Region region{{}, false, {{}}};
  for (const int row : stack) {
    region.box = united(region.box, rows_[row].box);
    Row& entries = region.paragraphs[0].emplace_back();
    for (const int piece : members_[row]) entries.push_back({piece, {}});
  }
  return region;
}

void Arranger::add_regions(std::span<const int> stack, bool tables,
                           std::vector<Region>& regions) const {
  size_t text = 0;
  for (size_t i = 0; tables && i < stack.size(); ++i) {
    const size_t end = table_end(rows_, stack, i);
    if (end == i) continue;
    Region table = region_of(stack.subspan(i, end - i));
    table.table = place_in_table(pieces_, rules_, table.paragraphs[0]);
    if (table.table) {
      if (i > text) regions.push_back(text_of(stack.subspan(text, i - text)));
      regions.push_back(std::move(table));
      text = end;
    }
    i = end - 1;
  }
  if (text < stack.size()) regions.push_back(text_of(stack.subspan(text)));
}

Region Arranger::text_of(std::span<const int> stack) const {
  Region region = region_of(stack);
  std::vector<Row> lines = std::move(region.paragraphs[0]);
  region.paragraphs.clear();
  std::vector<Piece> shapes;
  for (const int row : stack) shapes.push_back(rows_[row]);
  const std::vector<bool> starts = paragraph_starts(shapes);
  for (size_t i = 0; i < lines.size(); ++i) {
    if (starts[i]) region.paragraphs.emplace_back();
    region.paragraphs.back().push_back(std::move(lines[i]));
  }
  return region;
}

std::vector<Piece> selection(std::span<const Piece> pieces, const std::vector<int>& chosen) {
  std::vector<Piece> selected;
  selected.reserve(chosen.size());
  for (const int i : chosen) selected.push_back(pieces[i]);
  return selected;
}

void renumber(Region& region, const std::vector<int>& chosen) {
  for (std::vector<Row>& paragraph : region.paragraphs) {
    for (Row& row : paragraph) {
      for (Entry& entry : row) entry.piece = chosen[entry.piece];
    }
  }
}

}  // namespace recto
