#include "structure/tables/tables.hpp"

#include <cstdlib>
#include <map>
#include <optional>

#include "base/integer.hpp"
#include "structure/tables/grid.hpp"
#include "structure/tables/phrases.hpp"

namespace recto::tables {
namespace {

using Lines = std::span<const std::vector<Token>>;

// Each line goes on from the one to its left, so a band may slope or bend a little.
std::vector<Band> bands_of(Lines lines, std::vector<int> members, const Context& context) {
  sort_by(members, [&](int i) { return lines[i][0].box.left; });
  std::vector<Band> bands;
  std::multimap<int, size_t> ends;  // By the baseline of the last line with letters or digits.
  for (const int index : members) {
    context.deadline.check_now_and_then(size_t(index));
    const Token& first = lines[index][0];
    const int reach = std::max(context.unit, first.size()) / 2;
    auto best = ends.end();
    for (auto end = ends.lower_bound(first.baseline - reach);
         end != ends.end() && end->first <= first.baseline + reach; ++end) {
      if (bands[end->second].box.right - first.box.left > context.unit) continue;
      if (best == ends.end() ||
          std::abs(end->first - first.baseline) < std::abs(best->first - first.baseline))
        best = end;
    }
    const size_t band = best != ends.end() ? best->second : bands.size();
    if (band == bands.size()) bands.emplace_back();
    if (best == ends.end() || first.letters + first.digits > 0) {
      if (best != ends.end()) ends.erase(best);
      ends.emplace(first.baseline, band);
    }
    bands[band].lines.push_back(index);
    bands[band].tokens.insert(bands[band].tokens.end(), lines[index].begin(), lines[index].end());
    bands[band].box = united(bands[band].box, box_around(lines[index], &Token::box));
  }
  for (Band& band : bands) {
    sort_by(band.tokens, [](const Token& token) { return token.box.centre().x; });
    std::vector<int> baselines;
    for (const int line : band.lines) baselines.push_back(lines[line][0].baseline);
    band.baseline = median(std::move(baselines));
    band.box.top = band.baseline - context.unit;
    band.box.bottom = band.baseline + context.unit / 4;
  }
  sort_by(bands, [](const Band& band) { return band.baseline; });
  return bands;
}

bool is_table(const Grid& grid, const Area& area, const Context& context) {
  const int rows = int(grid.rows.size());
  const int columns = int(grid.columns.size());
  std::array<Tally, 4> tallies;  // All, the first column, the second, and the last.
  int aligned = 0;
  int spanning = 0;
  int shaded = 0;
  for (const GridCell& cell : grid.cells) {
    const Box& column = grid.columns[cell.slot.column];
    tallies[0].add(cell);
    if (cell.slot.column < 2) tallies[1 + cell.slot.column].add(cell);
    if (cell.slot.column + 1 == columns) tallies[3].add(cell);
    aligned +=
        std::min({std::abs(cell.box.left - column.left), std::abs(cell.box.right - column.right),
                  std::abs(cell.box.centre().x - column.centre().x)}) *
                    2 <
                context.unit
            ? 1
            : 0;
    spanning += cell.slot.column_span > 1 ? 1 : 0;
    shaded += std::abs(cell.shade - context.shade) > 8 ? 1 : 0;
  }
  Features features(context.unit);
  features.counts(rows, columns, grid.header_rows, area.score).share(int(grid.bands.size()), rows);
  features.share(tallies[0].count, int64_t{rows} * columns)
      .share(tallies[1].count, rows)
      .share(tallies[3].count, rows);
  for (const int part : {aligned, spanning, shaded}) features.share(part, tallies[0].count);
  for (const Tally& tally : tallies) tally.add_to(features);
  const Box& box = grid.box;
  const int margin = 2 * context.unit;
  features.lengths(box.width(), box.height() / rows, context.space,
                   grid.columns[1].left - grid.columns[0].right);
  features.counts(
      ruled_across(context.rules, box), ruled_down(context.rules, box),
      ruled_across(context.rules, {box.left, box.top - margin, box.right, box.top}),
      ruled_across(context.rules, {box.left, box.bottom, box.right, box.bottom + margin}),
      ruled_down(context.rules, {box.left - margin, box.top, box.left, box.bottom}));
  return context.judge.score(Question::table, features, box, box) > 0;
}

// Leaves out the rows in which no cell starts.
FoundTable result_of(const Grid& grid, Lines lines) {
  std::vector<int> kept_before(grid.rows.size() + 1);
  for (const GridCell& cell : grid.cells) kept_before[cell.slot.row + 1] = 1;
  std::partial_sum(kept_before.begin(), kept_before.end(), kept_before.begin());
  FoundTable table{
      kept_before.back(), int(grid.columns.size()), kept_before[grid.header_rows], {}, {}};
  std::map<int, PlacedLine*> placed;
  table.bands.reserve(grid.bands.size());
  for (const Band& band : grid.bands) {
    std::vector<PlacedLine>& row = table.bands.emplace_back();
    row.reserve(band.lines.size());
    for (const int line : band.lines)
      placed[line] = &row.emplace_back(PlacedLine{line, std::vector<int>(lines[line].size())});
  }
  for (const GridCell& cell : grid.cells) {
    for (const Piece* piece : cell.pieces) {
      for (const Token& token : piece->tokens)
        placed.at(token.line)->cells[token.word] = int(table.cells.size());
    }
    Slot& slot = table.cells.emplace_back(cell.slot);
    slot.row = kept_before[cell.slot.row];
    slot.row_span = kept_before[cell.slot.row + cell.slot.row_span] - slot.row;
  }
  return table;
}

// Columns of running text with a label here and there look like a table of many rows.
bool is_running_text(const Grid& grid, Lines lines, const Context& context) {
  const auto is_prose = [&](int line) {
    const std::vector<Token>& words = lines[line];
    int balance = 0;
    for (const Token& word : words) balance += word.letters - 3 * word.digits;
    return words.size() >= 4 && balance >= 15;
  };
  const auto across = std::ranges::count_if(grid.bands, [&](const Band& band) {
    return std::ranges::count_if(band.lines, is_prose) > 1;
  });
  return across >= 12 && across * 3 > std::ssize(grid.bands) &&
         ruled_across(context.rules, grid.box) < 200;
}

// Adds the tables among `members`, which are lines of the area. `cuts` is how many more times a
// part may be cut from them, each of which costs a new grid.
void add_tables(const Area& area, Lines lines, std::vector<int> members, int cuts, Context context,
                std::vector<FoundTable>& tables) {
  std::vector<int> sizes;
  for (const int line : members) sizes.push_back(lines[line][0].size());
  context.unit = std::max(percentile(std::move(sizes), 60), 2);
  Grid grid;
  grid.bands = bands_of(lines, members, context);
  if (grid.bands.size() < 2) return;
  grid.box = box_around(grid.bands, &Band::box);
  if (is_running_text(grid, lines, context)) return;
  SpaceMeter spaces(context.unit);
  for (const int line : members) spaces.add(lines[line]);
  context.space = spaces.space();
  find_columns(grid, context);
  if (grid.columns.size() < 2) return;
  if (const std::optional<int> x = cuts > 0 ? find_split(grid, context) : std::nullopt) {
    std::array<std::vector<int>, 2> sides;
    for (const int line : members)
      sides[box_around(lines[line], &Token::box).centre().x < *x ? 0 : 1].push_back(line);
    for (std::vector<int>& side : sides)
      add_tables(area, lines, std::move(side), cuts - 1, context, tables);
    return;
  }
  if (const Band* const band = cuts > 0 ? band_outside(grid, context) : nullptr) {
    std::erase_if(members, [&](int line) { return std::ranges::count(band->lines, line) > 0; });
    return add_tables(area, lines, std::move(members), cuts - 1, context, tables);
  }
  find_rows(grid, context);
  // Scattered words would make a huge grid that is nearly empty.
  if (grid.rows.size() < 2 || grid.rows.size() * grid.columns.size() > 32 * members.size()) return;
  find_cells(grid, context);
  if (is_table(grid, area, context)) tables.push_back(result_of(grid, lines));
}

}  // namespace

std::vector<FoundTable> find_tables(std::span<const InputLine> input, const RuleIndex& rules,
                                    const Deadline& deadline, const Judge& judge) {
  std::vector<std::vector<Token>> lines;
  std::vector<int> sizes;
  std::vector<int> shades;
  for (const InputLine& line : input) {
    deadline.check_now_and_then(lines.size());
    lines.push_back(tokens_of(line, int(lines.size())));
    sizes.push_back(line.ascent);
    shades.push_back(line.shade);
  }
  const int unit = std::max(percentile(std::move(sizes), 60), 2);
  SpaceMeter spaces(unit);
  for (const std::vector<Token>& line : lines) spaces.add(line);
  const Context context{rules,         judge, deadline, unit, percentile(std::move(shades), 75),
                        spaces.space()};
  const Phrases phrases = find_phrases(lines, context);
  const std::vector<Strip> strips = find_strips(phrases, context);
  if (strips.empty()) return {};

  const BoxIndex index = index_of(lines, 6 * context.unit,
                                  [](const auto& line) { return box_around(line, &Token::box); });
  std::vector<bool> taken(lines.size());
  std::vector<FoundTable> tables;
  for (const Area& area : find_areas(phrases, strips, context)) {
    std::vector<int> members;
    index.for_each_in(area.box, [&](int i) {
      if (!taken[i] && area.box.contains(index[i].centre())) members.push_back(i);
    });
    std::ranges::sort(members);
    constexpr int most_cuts = 5;
    const size_t before = tables.size();
    add_tables(area, lines, std::move(members), most_cuts, context, tables);
    for (const FoundTable& table : std::span(tables).subspan(before)) {
      for (const std::vector<PlacedLine>& band : table.bands) {
        for (const PlacedLine& placed : band) taken[placed.line] = true;
      }
    }
  }
  return tables;
}

}  // namespace recto::tables
