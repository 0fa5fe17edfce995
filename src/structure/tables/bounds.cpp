// An area is grown from neighbour to neighbour, and may take in too much. Once it has columns, the
// whole of it shows where the table ends.
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/tables/grid.hpp"

namespace recto::tables {
namespace {

constexpr size_t header_bands = 3;

// The number of horizontal rules that pass `x`.
int rules_at(const Grid& grid, int x, const Context& context) {
  const int margin = 2 * context.unit;
  return ruled_across(context.rules, {x, grid.box.top - margin, x + 1, grid.box.centre().y}) / 100 +
         ruled_across(context.rules, {x, grid.box.centre().y, x + 1, grid.box.bottom + margin}) /
             100;
}

int gap_after(const Grid& grid, size_t column) {
  return grid.columns[column + 1].left - grid.columns[column].right;
}

// How the bands lie on the two sides of the border after `column`.
void add_sides(Features& features, const Grid& grid, int column) {
  std::array<int, 4> bands{};  // By the sides that have text.
  int crossing = 0;
  int repeated = 0;
  int64_t drop = 0;
  for (const Band& band : grid.bands) {
    const auto right = std::ranges::find_if(
        band.pieces, [&](const Piece& piece) { return piece.first_column > column; });
    const bool has_left = right != band.pieces.begin();
    const bool has_right = right != band.pieces.end();
    ++bands[(has_left ? 1 : 0) + (has_right ? 2 : 0)];
    crossing += has_left && right[-1].last_column > column ? 1 : 0;
    if (has_left && has_right) drop += std::abs(right->baseline - right[-1].baseline);
    if (has_right && &band < grid.bands.data() + header_bands)
      repeated += right->hash == band.pieces[0].hash && has_left ? 1 : 0;
  }
  for (const int part : {bands[1], bands[2], bands[3], crossing})
    features.share(part, std::ssize(grid.bands));
  features.counts(crossing, repeated).lengths(drop * 4 / std::max(bands[3], 1));
  for (const Band* band : {&grid.bands[0], &grid.bands[1], &grid.bands.back()}) {
    features.counts(band->pieces.size(), band->pieces[0].first_column,
                    std::ranges::count(band->pieces, column + 1, &Piece::first_column),
                    band->pieces.back().last_column - column);
  }
}

// The furthest that a piece is from lining up with the nearest one of its column in other bands.
int worst_offset(const Grid& grid, const Band& band, int direction, int unit) {
  int worst = 0;
  for (const Piece& piece : band.pieces) {
    int least = 10 * unit;
    const int reach = std::min(int(grid.bands.size()), 5);
    for (int step = 1; step < reach; ++step) {
      for (const Piece& other : (&band)[ptrdiff_t{step} * direction].pieces) {
        least = std::min({least, std::abs(piece.box.left - other.box.left),
                          std::abs(piece.box.right - other.box.right),
                          std::abs(piece.box.centre().x - other.box.centre().x)});
      }
    }
    worst = std::max(worst, least);
  }
  return worst;
}

// `inwards` is 1 for the first band and -1 for the last.
bool is_outside(const Grid& grid, int inwards, const Context& context) {
  const Band* const band = inwards > 0 ? &grid.bands.front() : &grid.bands.back();
  const Band& next = band[inwards];
  const Band& third = band[ptrdiff_t{2} * inwards];
  const Box rest = box_around(
      std::span(grid.bands).subspan(inwards > 0 ? 1 : 0, grid.bands.size() - 1), &Band::box);
  std::vector<int> pitches;
  for (size_t i = 1; i < grid.bands.size(); ++i)
    pitches.push_back(grid.bands[i].baseline - grid.bands[i - 1].baseline);
  const int pitch = std::abs(band->baseline - next.baseline);
  const int next_pitch = std::abs(next.baseline - third.baseline);
  const int unit = context.unit;
  const Piece& first = band->pieces.front();

  Features features(unit);
  features.counts(inwards, grid.bands.size(), grid.columns.size(), first.first_column,
                  first.last_column, first.is_numbered);
  features.lengths(pitch, next_pitch, pitch - next_pitch, pitch - median(pitches),
                   pitch - percentile(pitches, 85), first.size() - next.pieces[0].size(),
                   band->box.left - rest.left, band->box.right - rest.right,
                   std::abs(band->box.centre().x - rest.centre().x),
                   worst_offset(grid, *band, inwards, unit));
  add_kinds(features, first);
  add_kinds(features, band->pieces.back());
  for (const Band* each : {band, &next, &third}) {
    Tally tally;
    for (const Piece& piece : each->pieces) tally.add(piece);
    const int y = each->box.centre().y;
    features.counts(tally.count, context.shade - each->pieces[0].shade,
                    each->pieces[0].first_column, each->pieces[0].stop);
    features.share(tally.count, std::ssize(grid.columns))
        .share(tally.numeric, tally.count)
        .share(tally.words, tally.count)
        .share(tally.small_starts, tally.count);
    features.counts(
        ruled_down(context.rules, {rest.left - 2 * unit, y, rest.right + 2 * unit, y + 1}));
  }
  const auto ruled = [&](const Box& span, int one_y, int other_y) {
    return ruled_across(
        context.rules, {span.left, std::min(one_y, other_y), span.right, std::max(one_y, other_y)});
  };
  const int y = band->box.centre().y;
  const int far = inwards > 0 ? rest.bottom : rest.top;
  features.counts(ruled(rest, y, y - 2 * unit * inwards), ruled(rest, y, y - 5 * unit * inwards),
                  ruled(rest, y, next.box.centre().y), ruled(band->box, y, next.box.centre().y),
                  ruled(rest, next.box.centre().y, third.box.centre().y),
                  ruled(rest, third.box.centre().y, far),
                  ruled(rest, far, far + 3 * unit * inwards));
  return context.judge.score(Question::outside, features, rest, band->box) > 0;
}

}  // namespace

std::optional<int> find_split(const Grid& grid, const Context& context) {
  const size_t count = grid.columns.size();
  if (count < 3) return {};
  std::vector<Tally> tallies(count);
  for (const Band& band : grid.bands) {
    for (const Piece& piece : band.pieces) tallies[piece.first_column].add(piece);
  }
  std::vector<int> gaps;
  for (size_t i = 0; i + 1 < count; ++i) gaps.push_back(gap_after(grid, i));
  // The rules of one table may break off at every column, but those of two break off at one.
  std::vector<int> through(count - 1, INT32_MAX);
  std::vector<int> broken;
  for (size_t i = 0; i + 1 < count; ++i) {
    for (int step = 1; step < 8; ++step)
      through[i] =
          std::min(through[i], rules_at(grid, grid.columns[i].right + gaps[i] * step / 8, context));
    broken.push_back(std::min(rules_at(grid, grid.columns[i].centre().x, context),
                              rules_at(grid, grid.columns[i + 1].centre().x, context)) -
                     through[i]);
  }
  const auto breaks = std::ranges::count_if(broken, [](int rules) { return rules > 0; });
  const int usual_gap = median(gaps);
  const int widest_gap = std::ranges::max(gaps);

  std::optional<int> split;
  int best = 0;
  for (size_t i = 0; i + 1 < count; ++i) {
    context.deadline.check();
    const Box& left = grid.columns[i];
    const Box& right = grid.columns[i + 1];
    const int x = grid.borders[i];
    const int gap = gaps[i];
    Features features(context.unit);
    features.counts(i + 1, count - i - 1, int(count) - 2 * int(i + 1), grid.bands.size());
    features.lengths(gap, gap - usual_gap, gap - widest_gap, right.left - grid.box.centre().x,
                     x - grid.box.centre().x, left.width(), right.width());
    features.counts(
        through[i], broken[i], breaks, breaks == 1 ? broken[i] : 0,
        std::ranges::max(through) - through[i],
        ruled_down(context.rules, {left.right, grid.box.top, right.left, grid.box.bottom}),
        ruled_down(context.rules, grid.box));
    for (const size_t column : {size_t{0}, i, i + 1, count - 1}) tallies[column].add_to(features);
    add_sides(features, grid, int(i));
    const int score = context.judge.score(Question::split, features,
                                          {left.left, grid.box.top, x, grid.box.bottom},
                                          {x, grid.box.top, right.right, grid.box.bottom});
    if (score <= best) continue;
    best = score;
    split = x;
  }
  return split;
}

const Band* band_outside(const Grid& grid, const Context& context) {
  if (grid.bands.size() < 3) return nullptr;
  if (is_outside(grid, 1, context)) return &grid.bands.front();
  return is_outside(grid, -1, context) ? &grid.bands.back() : nullptr;
}

}  // namespace recto::tables
