// Gathers the pieces of each row into cells, finds the header, and lets cells span empty places.
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/tables/grid.hpp"

namespace recto::tables {
namespace {

constexpr int most_header_rows = 4;
constexpr int vacant = -1;

struct Range {
  int low = 0;
  int high = 0;

  [[nodiscard]] int length() const { return high - low; }
  [[nodiscard]] int middle() const { return (low + high) / 2; }
};

// Columns or rows, so that one code finds spans along either.
struct Axis {
  Question question;
  int Slot::*place;
  int Slot::*span;
  bool vertical;
  std::vector<Range> extents{};  // Of the text in each.
  // For each border after the first, and each place along it: whether it is ruled.
  std::vector<std::vector<bool>> ruled{};
  std::vector<int> ruled_share{};  // Of each border, in percent.

  [[nodiscard]] int count() const { return int(extents.size()); }
  [[nodiscard]] Range of(const Box& box) const {
    return vertical ? Range{box.top, box.bottom} : Range{box.left, box.right};
  }
  [[nodiscard]] Box box(Range along, Range across) const {
    return vertical ? Box{across.low, along.low, across.high, along.high}
                    : Box{along.low, across.low, along.high, across.high};
  }
};

std::vector<GridCell> cells_of_row(const Grid& grid, int row) {
  std::vector<const Piece*> pieces;
  for (size_t i = grid.rows[row].first_band; i < grid.rows[row].end_band; ++i) {
    for (const Piece& piece : grid.bands[i].pieces) pieces.push_back(&piece);
  }
  sort_by(pieces, [](const Piece* piece) { return piece->first_column; });
  std::vector<GridCell> cells;
  for (const Piece* piece : pieces) {
    if (cells.empty() ||
        piece->first_column >= cells.back().slot.column + cells.back().slot.column_span)
      cells.emplace_back().slot = {row, piece->first_column};
    Slot& slot = cells.back().slot;
    slot.column_span = std::max(slot.column_span, piece->last_column + 1 - slot.column);
    cells.back().pieces.push_back(piece);
  }
  for (GridCell& cell : cells) {
    sort_by(cell.pieces, [](const Piece* piece) { return piece->baseline; });
    for (const Piece* piece : cell.pieces) cell.append(*piece);
  }
  return cells;
}

// A band that is squeezed between two rows, as the text of a cell that spans both is, is left out.
Range extent_of_row(const Grid& grid, size_t row, int unit) {
  Box box = grid.bands[grid.rows[row].fullest_band].box;
  const auto is_near = [&](const Band& band, size_t other) {
    return other < grid.rows.size() &&
           std::abs(band.baseline - grid.bands[grid.rows[other].fullest_band].baseline) * 2 <
               unit * 3;
  };
  for (size_t i = grid.rows[row].first_band; i < grid.rows[row].end_band; ++i) {
    if (!is_near(grid.bands[i], row - 1) && !is_near(grid.bands[i], row + 1))
      box = united(box, grid.bands[i].box);
  }
  return {box.top, box.bottom};
}

class CellFinder {
 public:
  CellFinder(Grid& grid, const Context& context)
      : grid_(grid), context_(context), unit_(context.unit) {
    for (const Box& column : grid.columns) columns_.extents.push_back({column.left, column.right});
    owners_.assign(grid.rows.size() * grid.columns.size(), vacant);
    for (int row = 0; row < int(grid.rows.size()); ++row) {
      rows_.extents.push_back(extent_of_row(grid, size_t(row), unit_));
      for (GridCell& cell : cells_of_row(grid, row)) {
        grid.cells.push_back(std::move(cell));
        occupy(int(grid.cells.size()) - 1);
      }
    }
    measure_rules();
  }

  void find_header() {
    Tally body;
    for (const GridCell& cell : grid_.cells) {
      if (cell.slot.row * 2 >= rows_.count()) body.add(cell);
    }
    int& row = grid_.header_rows;
    while (row < std::min(most_header_rows, rows_.count() - 1) && is_header(row, body)) ++row;
  }

  // The lines of a cell that spans rows fall into several of them.
  void join_wrapped_cells() {
    for (int i = 0; i < int(grid_.cells.size()); ++i) {
      context_.deadline.check_now_and_then(size_t(i));
      GridCell& lower = grid_.cells[i];
      const Slot slot = lower.slot;
      if (slot.row == 0 || slot.row == grid_.header_rows ||
          owner(slot.row - 1, slot.column) == vacant)
        continue;
      const int index = owner(slot.row - 1, slot.column);
      GridCell& upper = grid_.cells[index];
      if (upper.slot.column != slot.column || upper.slot.column_span != slot.column_span ||
          rows_.ruled[slot.row - 1][slot.column] || !is_one_cell(upper, lower))
        continue;
      upper.append(lower);
      upper.pieces.insert(upper.pieces.end(), lower.pieces.begin(), lower.pieces.end());
      ++upper.slot.row_span;
      lower.pieces.clear();
      occupy(index);
    }
  }

  void find_spans() {
    for (const auto& [axis, other] : {std::pair(&columns_, &rows_), std::pair(&rows_, &columns_)}) {
      for (int i = 0; i < int(grid_.cells.size()); ++i) {
        context_.deadline.check_now_and_then(size_t(i));
        if (!grid_.cells[i].pieces.empty()) extend(i, *axis, *other);
      }
    }
  }

 private:
  int& owner(int row, int column) {
    return owners_[size_t(row) * grid_.columns.size() + size_t(column)];
  }

  void occupy(int index) {
    const Slot& slot = grid_.cells[index].slot;
    for (int row = slot.row; row < slot.row + slot.row_span; ++row)
      std::fill_n(&owner(row, slot.column), slot.column_span, index);
  }

  void measure_rules() {
    const auto middle_of = [&](int row) {
      return grid_.bands[grid_.rows[row].fullest_band].box.centre().y;
    };
    for (int row = 1; row < rows_.count(); ++row) {
      const Box all{grid_.box.left, middle_of(row - 1), grid_.box.right, middle_of(row)};
      const bool any = context_.rules.horizontal.any_in(all);
      std::vector<bool>& ruled = rows_.ruled.emplace_back();
      for (const Range& column : columns_.extents)
        ruled.push_back(any && ruled_across(context_.rules,
                                            {column.low, all.top, column.high, all.bottom}) > 60);
    }
    for (const int x : grid_.borders) {
      const Box all = Box{x, grid_.box.top, x + 1, grid_.box.bottom}.grown(unit_, 0);
      const bool any = context_.rules.vertical.any_in(all);
      std::vector<bool>& ruled = columns_.ruled.emplace_back();
      for (const Range& row : rows_.extents)
        ruled.push_back(any &&
                        ruled_down(context_.rules, {all.left, row.low, all.right, row.high}) > 50);
    }
    for (Axis* axis : {&columns_, &rows_}) {
      for (const std::vector<bool>& border : axis->ruled)
        axis->ruled_share.push_back(
            int(std::ranges::count(border, true) * 100 / std::ssize(border)));
    }
  }

  // The cells that start in a row.
  [[nodiscard]] std::span<const GridCell> cells_in(int row) const {
    const auto row_of = [](const GridCell& cell) { return cell.slot.row; };
    return {std::ranges::lower_bound(grid_.cells, row, {}, row_of),
            std::ranges::upper_bound(grid_.cells, row, {}, row_of)};
  }

  [[nodiscard]] bool is_header(int row, const Tally& body) const {
    Features features(unit_);
    features.counts(row, rows_.count(), columns_.count());
    body.add_to(features);
    for (const int near : {row - 1, row, row + 1}) {
      Tally tally;
      int spanning = 0;
      int years = 0;
      const std::span<const GridCell> cells = cells_in(near);
      for (const GridCell& cell : cells) {
        tally.add(cell);
        spanning += cell.slot.column_span > 1 ? 1 : 0;
        years += cell.digits == 4 && cell.letters == 0 && !cell.has_decimals ? 1 : 0;
      }
      tally.add_to(features);
      features.share(tally.count, columns_.count()).share(years, tally.count);
      features.counts(spanning, cells.empty() ? -1 : cells[0].slot.column);
      features.counts(cells.empty() ? 0 : context_.shade - cells.back().shade);
      features.counts(near >= 0 && near + 1 < rows_.count() ? rows_.ruled_share[near] : -1);
      features.lengths(near >= 0 && near + 1 < rows_.count()
                           ? rows_.extents[near + 1].low - rows_.extents[near].high
                           : 0);
    }
    int words_over_numbers = 0;
    int same_kind = 0;
    for (const GridCell& cell : cells_in(row)) {
      for (const GridCell& low : cells_in(std::min(row + 2, rows_.count() - 1))) {
        if (low.slot.column != cell.slot.column) continue;
        words_over_numbers += cell.is_wordy() && low.is_numeric() ? 1 : 0;
        same_kind += cell.start == low.start && cell.stop == low.stop &&
                             cell.has_decimals == low.has_decimals
                         ? 1
                         : 0;
      }
    }
    const int count = int(cells_in(row).size());
    features.share(words_over_numbers, count)
        .share(same_kind, count)
        .counts(median(rows_.ruled_share));
    const Box box = rows_.box(rows_.extents[row], {grid_.box.left, grid_.box.right});
    return context_.judge.score(Question::header, features, box, box) > 0;
  }

  [[nodiscard]] bool is_one_cell(const GridCell& upper, const GridCell& lower) const {
    const Piece& above = *upper.pieces.back();
    const Piece& below = *lower.pieces.front();
    const int pitch = below.baseline - above.baseline;
    const int row = lower.slot.row;
    const int ruled = rows_.ruled_share[row - 1];
    const bool in_header = row < grid_.header_rows;
    if (pitch * 2 > unit_ * 5 || (!in_header && lower.slot.column > 0 && ruled == 0) ||
        (above.is_numeric() && below.is_numeric()))
      return false;
    const Range& column = columns_.extents[lower.slot.column];
    const auto off_row = [&](const Piece& piece, int index) {
      return std::abs(piece.baseline - grid_.bands[grid_.rows[index].fullest_band].baseline);
    };
    Features features(unit_);
    features.lengths(pitch, pitch - (rows_.extents[row].middle() - rows_.extents[row - 1].middle()),
                     column.length() - above.box.width() - below.first_word_width,
                     below.box.left - above.box.left, off_row(above, row - 1), off_row(below, row));
    features.counts(ruled, median(rows_.ruled_share), row, in_header, lower.slot.column,
                    upper.slot.row_span, upper.pieces.size(), lower.pieces.size());
    features.share(int(cells_in(row).size()), columns_.count())
        .share(int(cells_in(row - 1).size()), columns_.count());
    const int next =
        row + 1 < rows_.count()
            ? owners_[size_t(row + 1) * grid_.columns.size() + size_t(lower.slot.column)]
            : 0;
    features.counts(next == vacant).share(filled_along(rows_, lower.slot.column), rows_.count());
    add_kinds(features, above);
    add_kinds(features, below);
    return context_.judge.score(Question::wrap, features, above.box, below.box) > 0;
  }

  [[nodiscard]] int owner_along(const Axis& axis, int place, int line) const {
    return owners_[size_t(axis.vertical ? place : line) * grid_.columns.size() +
                   size_t(axis.vertical ? line : place)];
  }

  // How many places of a row or column have text.
  [[nodiscard]] int filled_along(const Axis& axis, int line) const {
    int count = 0;
    for (int place = 0; place < axis.count(); ++place)
      count += owner_along(axis, place, line) != vacant ? 1 : 0;
    return count;
  }

  // How many empty places lie before (-1) or after (1) a cell, up to a rule or the header's end.
  [[nodiscard]] int room(const Slot& slot, const Axis& axis, const Axis& other,
                         int direction) const {
    int place = direction > 0 ? slot.*axis.place + slot.*axis.span : slot.*axis.place - 1;
    int count = 0;
    for (; place >= 0 && place < axis.count(); place += direction, ++count) {
      const int border = direction > 0 ? place - 1 : place;
      if (axis.vertical && border + 1 == grid_.header_rows) return count;
      for (int line = slot.*other.place; line < slot.*other.place + slot.*other.span; ++line) {
        if (owner_along(axis, place, line) != vacant || axis.ruled[border][line]) return count;
      }
    }
    return count;
  }

  // Gives the cell the likeliest of the ranges that it has room for.
  void extend(int index, const Axis& axis, const Axis& other) {
    GridCell& cell = grid_.cells[index];
    Slot& slot = cell.slot;
    const int before = room(slot, axis, other, -1);
    const int after = room(slot, axis, other, 1);
    if (before + after == 0) return;
    const int first = slot.*axis.place;
    const int end = first + slot.*axis.span;
    // In the body, only a missing rule shows that a figure spans anything.
    const bool lacks_rule = (before > 0 && axis.ruled_share[first - 1] > 0) ||
                            (after > 0 && axis.ruled_share[end - 1] > 0);
    if (cell.is_numeric() && slot.row >= std::max(grid_.header_rows, 1) && slot.column > 0 &&
        !lacks_rule)
      return;

    Features common(unit_);
    common.counts(before, after, end - first, first, axis.count() - end, slot.*other.place,
                  other.count() - slot.*other.place, slot.row - grid_.header_rows,
                  grid_.header_rows, cell.pieces.size());
    const int filled = filled_along(axis, slot.*other.place);
    common.counts(filled)
        .share(filled, axis.count())
        .counts(median(axis.ruled_share), context_.shade - cell.shade);
    add_kinds(common, cell);
    const Range text = axis.of(cell.box);
    const Range own{axis.extents[first].low, axis.extents[end - 1].high};
    common.lengths(text.low - own.low, own.high - text.high,
                   std::abs(text.middle() - own.middle()));

    std::pair<int, Range> best{INT32_MIN, {}};
    for (int back = 0; back <= before; ++back) {
      for (int on = 0; on <= after; ++on) {
        const bool is_whole = (back == 0 || back == before) && (on == 0 || on == after);
        if ((before + 1) * (after + 1) > 16 && !is_whole && (std::abs(back - on) > 1 || back > 8))
          continue;
        Features features = common;
        features.counts(back, on, before - back, after - on, back + on, before + after - back - on);
        const Range range{first - back, end + on};
        const int score = span_score(features, cell, range, axis, other);
        if (score > best.first) best = {score, range};
      }
    }
    slot.*axis.place = best.second.low;
    slot.*axis.span = best.second.length();
    occupy(index);
  }

  [[nodiscard]] int span_score(Features& features, const GridCell& cell, Range range,
                               const Axis& axis, const Axis& other) const {
    const Range text = axis.of(cell.box);
    const Range side = other.of(cell.box);
    const Range extent{axis.extents[range.low].low, axis.extents[range.high - 1].high};
    const int line = cell.slot.*other.place;
    features.counts(range.length())
        .lengths(text.low - extent.low, extent.high - text.high,
                 std::abs(text.middle() - extent.middle()));
    features.share(std::abs(text.middle() - extent.middle()), extent.length())
        .share(text.length(), extent.length());
    for (const int border : {range.low - 1, range.high - 1}) {
      const bool is_inside = border >= 0 && border + 1 < axis.count();
      features.counts(is_inside ? int(axis.ruled[border][line]) : 2,
                      is_inside ? axis.ruled_share[border] : -1);
    }
    int least_ruled = range.length() > 1 ? 100 : -1;
    for (int border = range.low; border + 1 < range.high; ++border)
      least_ruled = std::min(least_ruled, axis.ruled_share[border]);
    features.counts(least_ruled);
    // A short rule along the cell, as under a heading of several columns, ends where the cell does.
    const Range blank{
        range.low > 0 ? axis.extents[range.low - 1].high : extent.low - unit_,
        range.high < axis.count() ? axis.extents[range.high].low : extent.high + unit_};
    features.lengths(std::abs(text.middle() - (blank.middle() + extent.middle()) / 2),
                     std::abs(text.middle() - blank.middle()));
    for (const Range beside : {Range{side.low - 2 * unit_, side.low},
                               Range{side.high - unit_ / 4, side.high + 2 * unit_}}) {
      for (const Range along :
           {extent, Range{blank.low, extent.low}, Range{extent.high, blank.high}}) {
        const Box zone = axis.box(along, beside);
        features.counts(zone.empty()    ? -1
                        : axis.vertical ? ruled_down(context_.rules, zone)
                                        : ruled_across(context_.rules, zone));
      }
    }
    const int next = line + cell.slot.*other.span;
    int filled = 0;
    for (int place = range.low; place < range.high && next < other.count(); ++place)
      filled += owner_along(axis, place, next) != vacant ? 1 : 0;
    features.share(filled, range.length());
    return context_.judge.score(axis.question, features, cell.box, axis.box(extent, side));
  }

  Grid& grid_;
  const Context& context_;
  int unit_;
  Axis columns_{Question::column_span, &Slot::column, &Slot::column_span, false};
  Axis rows_{Question::row_span, &Slot::row, &Slot::row_span, true};
  std::vector<int> owners_;  // For each place, row by row, the index of its cell.
};

}  // namespace

void find_cells(Grid& grid, const Context& context) {
  CellFinder finder(grid, context);
  finder.find_header();
  finder.join_wrapped_cells();
  finder.find_spans();
  std::erase_if(grid.cells, [](const GridCell& cell) { return cell.pieces.empty(); });
  sort_by(grid.cells,
          [](const GridCell& cell) { return std::pair(cell.slot.row, cell.slot.column); });
}

}  // namespace recto::tables
