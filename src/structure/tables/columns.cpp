// A border between columns is a place that few words cover, where the gaps look like a column's.
#include <cstdlib>

#include "base/integer.hpp"
#include "structure/tables/grid.hpp"

namespace recto::tables {
namespace {

// A minimum in the count of words that cover each x.
struct Valley {
  int left = 0;
  int right = 0;
  int x = 0;
};

std::vector<Valley> find_valleys(const Grid& grid) {
  std::vector<std::pair<int, int>> edges;  // Each x, and the change there in the count.
  for (const Band& band : grid.bands) {
    int covered = INT32_MIN;
    for (const Token& token : band.tokens) {
      if (token.box.right <= covered) continue;
      edges.emplace_back(std::max(token.box.left, covered), 1);
      edges.emplace_back(covered = token.box.right, -1);
    }
  }
  std::ranges::sort(edges);

  std::vector<Valley> valleys;
  Valley lowest;
  int cover = 0;
  int peak = 0;
  int floor = 0;
  for (size_t i = 0; i + 1 < edges.size(); ++i) {
    cover += edges[i].second;
    const int from = edges[i].first;
    const int to = edges[i + 1].first;
    if (from == to) continue;
    if (cover < floor || (cover == floor && to - from > lowest.right - lowest.left)) {
      floor = cover;
      lowest = {from, to, (from + to) / 2};
    }
    const bool past_valley = floor * 2 <= std::min(peak, cover) && floor < std::min(peak, cover);
    if (past_valley) valleys.push_back(lowest);
    if (past_valley || cover > peak) peak = floor = cover;
  }
  return valleys;
}

// The x of each vertical rule that is inside the text's edges, with the number of bands that it
// passes.
std::vector<std::pair<int, int>> upright_rules(const Grid& grid, const Context& context) {
  const BoxIndex& rules = context.rules.vertical;
  std::vector<int> crossings;
  for (const Band& band : grid.bands) {
    const int y = band.box.centre().y;
    rules.for_each_in({grid.box.left + 1, y, grid.box.right - 1, y + 1},
                      [&](int i) { crossings.push_back(rules[i].centre().x); });
  }
  std::ranges::sort(crossings);
  std::vector<std::pair<int, int>> found;
  for (size_t first = 0, last = 1; first < crossings.size(); first = last++) {
    while (last < crossings.size() && crossings[last] - crossings[last - 1] <= context.unit * 2 / 3)
      ++last;
    found.emplace_back(crossings[(first + last) / 2], int(last - first));
  }
  return found;
}

// The words on one side of a valley, up to the next.
struct Side {
  Tally tally;  // Of the word nearest to the valley in each band.
  std::vector<int> edges;
  int currencies = 0;
  int first_band = -1;
  int words = 0;
  int first_is_wordy = 0;

  void add(const Token& token, int edge, int band, int count) {
    if (tally.count == 0) {
      first_band = band;
      first_is_wordy = token.is_wordy() ? 1 : 0;
    }
    tally.add(token);
    edges.push_back(edge);
    currencies += token.is_currency ? 1 : 0;
    words += count;
  }

  void add_to(Features& features, int bands, int unit) const {
    const int usual = median(edges);
    const auto aligned =
        std::ranges::count_if(edges, [&](int x) { return std::abs(x - usual) * 4 <= unit; });
    tally.add_to(features);
    features.share(tally.count, bands).share(aligned, tally.count).share(currencies, tally.count);
    features.share(words, tally.count).counts(first_band, first_is_wordy);
  }
};

// `zone` reaches from the last border to the next valley.
bool is_border(const Grid& grid, const Valley& valley, const Box& zone, const Context& context,
               Features features) {
  Side left;
  Side right;
  std::vector<int> gaps;
  int crossed = 0;
  int narrow = 0;
  int ruled = 0;
  int numbers = 0;
  std::array<int, 2> top_gaps{-context.unit, -context.unit};
  for (int i = 0; i < int(grid.bands.size()); ++i) {
    const Band& band = grid.bands[i];
    const auto from = [&](int x) {
      return std::ranges::lower_bound(band.tokens, x, {},
                                      [](const Token& t) { return t.box.centre().x; });
    };
    const auto first = from(zone.left);
    const auto after = from(valley.x);
    const auto end = from(zone.right);
    if (first < after) left.add(after[-1], after[-1].box.right, i, int(after - first));
    if (after < end) right.add(*after, after->box.left, i, int(end - after));
    const bool has_before = after != band.tokens.begin();
    const bool has_after = after != band.tokens.end();
    const bool is_crossed =
        (has_before && after[-1].box.right > valley.x) || (has_after && after->box.left < valley.x);
    crossed += is_crossed ? 1 : 0;
    ruled +=
        context.rules.vertical.any_in(
            Box{valley.x, band.box.top, valley.x + 1, band.baseline}.grown(context.unit / 2, 0))
            ? 1
            : 0;
    if (i < 2 && is_crossed) top_gaps[i] = 0;
    if (is_crossed || !has_before || !has_after) continue;
    const int gap = after->box.left - after[-1].box.right;
    if (i < 2) top_gaps[i] = gap;
    narrow += gap * 2 < context.space * 3 ? 1 : 0;
    if (first >= after || after >= end) continue;
    gaps.push_back(gap);
    numbers +=
        after[-1].stop == Stop::digit && after->start == Start::digit && !after[-1].has_decimals
            ? 1
            : 0;
  }
  const int bands = int(grid.bands.size());
  const int both = int(gaps.size());
  const int least = gaps.empty() ? 0 : std::ranges::min(gaps);
  const int most = gaps.empty() ? 0 : std::ranges::max(gaps);
  const int usual = median(std::move(gaps));
  features.lengths(valley.right - valley.left, least, usual, most, most - least, context.space,
                   top_gaps[0], top_gaps[1]);
  features.lengths(valley.left - zone.left, zone.right - valley.right);
  features.share(usual, context.space).share(top_gaps[0], context.space).share(most, context.space);
  features.counts(bands, both, crossed)
      .share(crossed, both + crossed)
      .share(narrow, both + crossed);
  features.share(both, std::min(left.tally.count, right.tally.count))
      .share(ruled, bands)
      .share(numbers, both);
  left.add_to(features, bands, context.unit);
  right.add_to(features, bands, context.unit);
  return context.judge.score(Question::column, features,
                             {zone.left, zone.top, valley.x, zone.bottom},
                             {valley.x, zone.top, zone.right, zone.bottom}) > 0;
}

bool has_words_between(const Grid& grid, int one_x, int other_x) {
  const auto [left, right] = std::minmax(one_x, other_x);
  size_t bands = 0;
  for (const Band& band : grid.bands) {
    const auto token =
        std::ranges::lower_bound(band.tokens, left, {}, [](const Token& t) { return t.box.left; });
    bands += token != band.tokens.end() && token->box.right <= right ? 1 : 0;
  }
  return bands * 4 > grid.bands.size();
}

std::vector<int> find_borders(const Grid& grid, const Context& context) {
  const std::vector<Valley> valleys = find_valleys(grid);
  const auto rules = upright_rules(grid, context);
  std::vector<int> borders;
  for (const auto& [x, bands] : rules) {
    if (size_t(bands) * 2 > grid.bands.size()) borders.push_back(x);
  }
  const std::vector<int> ruled = borders;
  int last_border = grid.box.left;
  for (size_t i = 0; i < valleys.size(); ++i) {
    context.deadline.check();
    const Valley& valley = valleys[i];
    Box zone{i > 0 ? valleys[i - 1].x : grid.box.left, grid.box.top,
             i + 1 < valleys.size() ? valleys[i + 1].x : grid.box.right, grid.box.bottom};
    const auto is_in_valley = [&](int x) {
      return x > zone.left && x < zone.right && x + context.unit >= valley.left &&
             x - context.unit <= valley.right && !has_words_between(grid, x, valley.x);
    };
    if (std::ranges::any_of(ruled, is_in_valley)) continue;
    Features features(context.unit);
    features.counts(ruled.size(), i, valleys.size() - 1 - i);
    features.lengths(
        i > 0 ? valleys[i - 1].right - valleys[i - 1].left : -context.unit,
        i + 1 < valleys.size() ? valleys[i + 1].right - valleys[i + 1].left : -context.unit);
    const auto next_rule = std::ranges::upper_bound(ruled, valley.x);
    const int left_rule = next_rule != ruled.begin() ? next_rule[-1] : grid.box.left;
    const int right_rule = next_rule != ruled.end() ? *next_rule : grid.box.right;
    features.lengths(valley.left - zone.left, valley.x - left_rule, right_rule - valley.x);
    features.counts(borders.size() - ruled.size(),
                    ruled_down(context.rules, {grid.box.left - 2 * context.unit, zone.top,
                                               grid.box.left, zone.bottom}));
    zone.left = std::max(last_border, left_rule);
    zone.right = std::min(zone.right, right_rule);
    if (is_border(grid, valley, zone, context, features)) borders.push_back(last_border = valley.x);
  }
  std::ranges::sort(borders);
  return borders;
}

int column_at(const Grid& grid, int x) {
  return int(std::ranges::upper_bound(grid.borders, x) - grid.borders.begin());
}

// Each is around the words that are inside its borders, apart from those that a word across a
// border runs on to.
std::vector<Box> column_boxes(const Grid& grid, int space) {
  std::vector<Box> boxes(grid.borders.size() + 1);
  for (const Band& band : grid.bands) {
    Box run;
    for (size_t i = 0; i < band.tokens.size(); ++i) {
      run = united(run, band.tokens[i].box);
      if (i + 1 < band.tokens.size() && (band.tokens[i + 1].box.left - run.right) * 2 < space * 3)
        continue;
      const int column = column_at(grid, run.left);
      if (column == column_at(grid, run.right - 1)) boxes[column] = united(boxes[column], run);
      run = {};
    }
  }
  for (size_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].empty()) continue;
    const int left = i > 0 ? grid.borders[i - 1] : grid.box.left;
    const int right = i < grid.borders.size() ? grid.borders[i] : grid.box.right;
    boxes[i] = {left, grid.box.top, std::max(right, left + 1), grid.box.bottom};
  }
  return boxes;
}

// The words `next` and the one before it are in different columns. `piece` is the text so far.
bool is_cut(const Grid& grid, size_t band, const Text& piece, size_t next, const Context& context) {
  const std::vector<Token>& tokens = grid.bands[band].tokens;
  const Token& a = tokens[next - 1];
  const Token& b = tokens[next];
  const int unit = context.unit;
  const int gap = b.box.left - a.box.right;
  if (gap > 3 * unit || (gap * 2 > context.space * 3 && a.is_numeric() && b.is_numeric()))
    return true;
  if (ruled_down(context.rules, {a.box.centre().x, a.box.top, b.box.centre().x, a.baseline}) > 50)
    return true;

  Text rest = b;
  for (size_t i = next + 1;
       i < tokens.size() && tokens[i].box.left - rest.box.right <= gap + unit / 4; ++i)
    rest.append(tokens[i]);
  const int column = column_at(grid, b.box.centre().x);
  const Box& left = grid.columns[column - 1];
  const Box& right = grid.columns[column];
  const int border = grid.borders[column - 1];
  Features features(unit);
  features.lengths(gap, border - a.box.right, b.box.left - border, a.box.right - left.right,
                   b.box.left - right.left, b.box.right - right.right, rest.box.right - right.right,
                   piece.box.left - left.left, piece.box.centre().x - left.centre().x,
                   rest.box.centre().x - right.centre().x,
                   (piece.box.left + rest.box.right - left.left - right.right) / 2,
                   right.left - left.right);
  features.share(gap, context.space).share(int(tokens.size()), int(grid.columns.size()));
  features.counts(band, column, grid.bands[band].pieces.size(), grid.columns.size() - column,
                  tokens.size() - next);
  features.counts(
      ruled_down(context.rules, {border - 1, grid.box.top, border + 2, grid.box.bottom}));
  for (const int offset : {-2 * unit, 2 * unit}) {
    const int y = a.box.centre().y;
    features.counts(ruled_across(
        context.rules, {border, std::min(y, y + offset), border + 1, std::max(y, y + offset)}));
  }
  size_t occupied = 0;
  for (size_t i = 0; i < tokens.size(); ++i)
    occupied += i == 0 || column_at(grid, tokens[i].box.centre().x) !=
                              column_at(grid, tokens[i - 1].box.centre().x)
                    ? 1
                    : 0;
  features.share(int(occupied), int(grid.columns.size()))
      .share(grid.bands[band].box.width(), grid.box.width());
  for (const Text* text : std::array<const Text*, 4>{&a, &b, &piece, &rest})
    add_kinds(features, *text);
  return context.judge.score(Question::cut, features, a.box, b.box) > 0;
}

// A piece covers each column that it reaches well into, and that no other piece is in.
void set_columns(const Grid& grid, std::vector<Piece>& pieces, int unit) {
  for (Piece& piece : pieces) {
    piece.first_column = column_at(grid, piece.tokens.front().box.centre().x);
    piece.last_column =
        std::max(piece.first_column, column_at(grid, piece.tokens.back().box.centre().x));
  }
  for (size_t i = 0; i < pieces.size(); ++i) {
    Piece& piece = pieces[i];
    const auto covers = [&](int column) {
      const Box& box = grid.columns[column];
      return x_overlap(piece.box, box) >= std::min(unit * 3 / 2, (box.width() + 1) / 2);
    };
    const int least = i > 0 ? pieces[i - 1].last_column + 1 : 0;
    const int most =
        i + 1 < pieces.size() ? pieces[i + 1].first_column - 1 : int(grid.borders.size());
    while (piece.first_column > least && covers(piece.first_column - 1)) --piece.first_column;
    while (piece.last_column < most && covers(piece.last_column + 1)) ++piece.last_column;
    const int home = column_at(grid, piece.box.centre().x);
    while (piece.first_column < std::min(home, piece.last_column) && !covers(piece.first_column))
      ++piece.first_column;
    while (piece.last_column > std::max(home, piece.first_column) && !covers(piece.last_column))
      --piece.last_column;
  }
}

}  // namespace

void find_columns(Grid& grid, const Context& context) {
  grid.borders = find_borders(grid, context);
  grid.columns = column_boxes(grid, context.space);
  for (size_t index = 0; index < grid.bands.size(); ++index) {
    context.deadline.check_now_and_then(index);
    Band& band = grid.bands[index];
    int reached = 0;
    for (size_t i = 0; i < band.tokens.size(); ++i) {
      const int column = column_at(grid, band.tokens[i].box.centre().x);
      if (i == 0 || (column > reached && is_cut(grid, index, band.pieces.back(), i, context)))
        band.pieces.emplace_back().tokens = std::span(band.tokens).subspan(i, 0);
      Piece& piece = band.pieces.back();
      piece.append(band.tokens[i]);
      piece.tokens = {piece.tokens.data(), piece.tokens.size() + 1};
      reached = std::max(reached, column);
    }
    set_columns(grid, band.pieces, context.unit);
  }
}

}  // namespace recto::tables
