// Decides for each band whether it starts a row, or holds more lines of the cells above.
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/tables/grid.hpp"

namespace recto::tables {
namespace {

constexpr int shade_step = 6;  // Less is noise.

// The top of a band, as against the band above it.
struct BandBreak {
  int pitch = 0;
  int ruled = 0;  // Percent of the table's width.
  int shade_change = 0;
  Tally tally;
  bool has_first_column = false;
};

int shade_of(const Band& band) {
  std::vector<int> shades;
  for (const Piece& piece : band.pieces) shades.push_back(piece.shade);
  return median(std::move(shades));
}

std::vector<BandBreak> breaks_of(const Grid& grid, const Context& context) {
  std::vector<BandBreak> breaks(grid.bands.size() + 1);
  for (size_t i = 0; i < grid.bands.size(); ++i) {
    const Band& band = grid.bands[i];
    for (const Piece& piece : band.pieces) breaks[i].tally.add(piece);
    breaks[i].has_first_column = band.pieces[0].first_column == 0;
    if (i == 0) continue;
    const Band& above = grid.bands[i - 1];
    breaks[i].pitch = band.baseline - above.baseline;
    breaks[i].ruled = ruled_across(
        context.rules, {grid.box.left, above.box.centre().y, grid.box.right, band.box.centre().y});
    breaks[i].shade_change = std::abs(shade_of(band) - shade_of(above));
  }
  return breaks;
}

// What is usual in the table.
struct Habits {
  int least_pitch = 0;
  int usual_pitch = 0;
  int wide_pitch = 0;
  int full_pitch = 0;    // Before a band with most of its columns.
  int sparse_pitch = 0;  // Before any other.
  int first_numeric = 0;
  Features features;

  Habits(const Grid& grid, std::span<const BandBreak> breaks, int unit) : features(unit) {
    const int bands = int(grid.bands.size());
    std::vector<int> pitches;
    std::array<std::vector<int>, 2> by_fullness;
    std::array<int, 7> counts{};
    first_numeric = bands;
    for (int i = bands - 1; i > 0; --i) {
      const BandBreak& band = breaks[i];
      if (band.tally.numeric * 2 >= band.tally.count && band.tally.count > 1) first_numeric = i;
      if (band.pitch < unit * 9 / 8) continue;  // Cells that are centred in their row.
      const bool full = size_t(band.tally.count) * 2 > grid.columns.size();
      pitches.push_back(band.pitch);
      by_fullness[full ? 1 : 0].push_back(band.pitch);
      counts[0] += band.ruled > 50 ? 1 : 0;
      counts[1] += band.shade_change >= shade_step ? 1 : 0;
      counts[2] += band.has_first_column ? 1 : 0;
      counts[3] += band.tally.numeric > 0 ? 1 : 0;
      counts[4] += band.tally.small_starts > 0 ? 1 : 0;
      counts[6] += band.has_first_column == (band.ruled > 50) ? 1 : 0;
      counts[5] += full && band.ruled > 50 ? 1 : 0;
    }
    least_pitch = percentile(pitches, 5);
    usual_pitch = median(pitches);
    wide_pitch = percentile(pitches, 85);
    sparse_pitch = median(by_fullness[0]);
    full_pitch = median(by_fullness[1]);
    features.lengths(least_pitch, wide_pitch - least_pitch, full_pitch - sparse_pitch);
    features.counts(bands, grid.columns.size(), counts[0])
        .share(counts[5], int(by_fullness[1].size()));
    for (size_t i = 0; i < 5; ++i) features.share(counts[i], int(pitches.size()));
    features.share(counts[6], int(pitches.size()))
        .share(int(by_fullness[0].size()), int(pitches.size()));
  }
};

// Compares the band's pieces with the last in each column of the row so far.
void add_columns(Features& features, const Grid& grid, const Band& band,
                 std::span<const Piece* const> last, const Context& context) {
  int under = 0;
  int numbers = 0;
  int wrapped = 0;
  int unfinished = 0;
  int finished = 0;
  int opening = 0;
  int under_span = 0;
  int ruled = 0;
  int fresh_numbers = 0;
  int nearest = 10 * context.unit;
  int most_room = -10 * context.unit;
  int indent = 0;
  int shrinking = 0;
  int misaligned = 0;
  int worst_offset = 0;
  for (const Piece& piece : band.pieces) {
    const Piece* const above = last[piece.first_column];
    opening += piece.start <= Start::bracket ? 1 : 0;
    if (above == nullptr) {
      fresh_numbers += piece.is_numeric() ? 1 : 0;
      continue;
    }
    if (under++ == 0) {
      indent = piece.box.left - above->box.left;
      shrinking = above->size() - piece.size();
    }
    numbers += piece.is_numeric() && above->is_numeric() ? 1 : 0;
    const int width =
        grid.columns[above->last_column].right - grid.columns[above->first_column].left;
    const int room = width - above->box.width() - context.space - piece.first_word_width;
    wrapped += room < 0 ? 1 : 0;
    most_room = std::max(most_room, room);
    unfinished += above->stop <= Stop::comma ? 1 : 0;
    finished += above->stop >= Stop::colon ? 1 : 0;
    under_span +=
        above->last_column != piece.last_column || above->first_column != piece.first_column ? 1
                                                                                             : 0;
    ruled += ruled_across(context.rules, {piece.box.left, above->box.centre().y, piece.box.right,
                                          piece.box.centre().y}) > 50
                 ? 1
                 : 0;
    const Box& box = piece.box;
    const int offset =
        std::min({std::abs(box.left - above->box.left), std::abs(box.right - above->box.right),
                  std::abs(box.centre().x - above->box.centre().x)});
    misaligned += offset * 2 > context.unit ? 1 : 0;
    worst_offset = std::max(worst_offset, offset);
    nearest = std::min(nearest, piece.baseline - above->baseline);
  }
  features.counts(under, numbers, int(band.pieces.size()) - under, fresh_numbers, under_span,
                  ruled);
  for (const int part : {numbers, wrapped, unfinished, finished, ruled, misaligned})
    features.share(part, under);
  features.share(opening, int(band.pieces.size()))
      .lengths(nearest, most_room, indent, shrinking, worst_offset);
}

}  // namespace

void find_rows(Grid& grid, const Context& context) {
  const std::vector<BandBreak> breaks = breaks_of(grid, context);
  const Habits habits(grid, breaks, context.unit);
  const int columns = int(grid.columns.size());
  std::vector<const Piece*> last(grid.columns.size());
  Tally so_far;
  Box row_box;
  for (size_t i = 0; i < grid.bands.size(); ++i) {
    context.deadline.check_now_and_then(i);
    const Band& band = grid.bands[i];
    const auto starts_row = [&] {
      const GridRow& row = grid.rows.back();
      const BandBreak& own = breaks[i];
      const BandBreak& next = breaks[i + 1];
      const int pitch = own.pitch;
      Features features = habits.features;
      features.lengths(
          pitch, pitch - habits.least_pitch, pitch - habits.usual_pitch, pitch - habits.wide_pitch,
          pitch - habits.full_pitch, pitch - habits.sparse_pitch, next.pitch, pitch - next.pitch,
          breaks[i - 1].pitch, pitch - breaks[i - 1].pitch, pitch - breaks[row.first_band].pitch);
      features.counts(i, int(i) - habits.first_numeric, grid.rows.size(), i - row.first_band,
                      grid.bands.size() - i);
      features.counts(own.ruled, next.ruled, breaks[row.first_band].ruled, own.shade_change,
                      next.shade_change);
      const int fullest = grid.bands[row.fullest_band].box.centre().y;
      features.counts(ruled_across(context.rules,
                                   {grid.box.left, fullest, grid.box.right, band.box.centre().y}));
      features.counts(own.has_first_column, next.has_first_column, last[0] != nullptr,
                      band.pieces[0].first_column, band.pieces[0].start, band.pieces[0].words,
                      band.pieces[0].tokens[0].letters);
      features.counts(band.pieces[0].tokens[0].is_marker,
                      grid.bands[row.first_band].pieces.back().tokens[0].is_marker);
      features.counts(grid.bands[i - 1].pieces[0].stop, so_far.numeric, so_far.decimal);
      features.share(columns - std::ranges::count(last, nullptr), columns);
      for (const Tally* tally : {&breaks[i - 1].tally, &own.tally, &next.tally}) {
        features.counts(tally->count, tally->numeric, tally->decimal).share(tally->count, columns);
        features.share(tally->small_starts, tally->count).share(tally->words, tally->count);
      }
      add_columns(features, grid, band, last, context);
      return context.judge.score(Question::row, features, row_box, band.box) > 0;
    };
    if (i == 0 || starts_row()) {
      grid.rows.push_back({i, i, i});
      std::ranges::fill(last, nullptr);
      so_far = {};
      row_box = {};
    }
    GridRow& row = grid.rows.back();
    row.end_band = i + 1;
    if (band.pieces.size() > grid.bands[row.fullest_band].pieces.size()) row.fullest_band = i;
    row_box = united(row_box, band.box);
    for (const Piece& piece : band.pieces) {
      std::fill(last.begin() + piece.first_column, last.begin() + piece.last_column + 1, &piece);
      so_far.add(piece);
    }
  }
}

}  // namespace recto::tables
