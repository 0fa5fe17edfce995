#include "structure/tables/phrases.hpp"

#include <cstdlib>

namespace recto::tables {
namespace {

// The spaces of justified or typewritten text are wide too, but they are all alike.
bool is_wide_gap(const Token& before, const Token& after, size_t words, int least_gap, int size,
                 int space) {
  const int gap = after.box.left - before.box.right;
  if (gap * 10 < size * 9 || gap * 5 < space * 7) return false;
  return gap > 3 * size || words == 2 || gap * 5 > least_gap * 8 ||
         (before.is_numeric() && after.is_numeric());
}

void add_phrases(std::span<const Token> line, const Context& context,
                 std::vector<Phrase>& phrases) {
  int least_gap = INT32_MAX / 8;
  for (size_t i = 1; i < line.size(); ++i) {
    const int gap = line[i].box.left - line[i - 1].box.right;
    if (gap >= 0) least_gap = std::min(least_gap, gap);
  }
  const int size = std::max(line[0].size(), context.unit * 3 / 4);
  const bool is_ruled = context.rules.vertical.any_in(box_around(line, &Token::box));
  phrases.emplace_back().append(line[0]);
  for (size_t i = 1; i < line.size(); ++i) {
    const Box gap{line[i - 1].box.right, line[i].box.top, line[i].box.left, line[i].baseline};
    if (is_wide_gap(line[i - 1], line[i], line.size(), least_gap, size, context.space) ||
        (is_ruled && ruled_down(context.rules, gap) > 50))
      phrases.emplace_back();
    phrases.back().append(line[i]);
  }
}

// To the right (1) or left (-1). It may be half a line higher or lower, as a centred cell is.
int beside(const Phrases& phrases, int from, int direction) {
  const Phrase& phrase = phrases.all[from];
  const Box& box = phrase.box;
  const Box& page = phrases.index.extent();
  const int middle = box.centre().x;
  int nearest = no_phrase;
  // Near ones first, so that a wide table does not look at each of its cells for every other.
  for (int reach = 8 * box.height(); nearest < 0; reach *= 4) {
    const Box zone{direction > 0 ? middle : box.left - reach, box.top,
                   direction > 0 ? box.right + reach : middle, box.bottom};
    nearest = phrases.index.nearest_in(zone, [&](int i) {
      const Box& other = phrases.index[i];
      const int low = std::min(box.height(), other.height());
      if ((other.centre().x - middle) * direction <= 0 || x_overlap(box, other) * 2 > low ||
          y_overlap(box, other) * 8 < low)
        return unfit;
      return -x_overlap(box, other) + 2 * std::abs(phrases.all[i].baseline - phrase.baseline);
    });
    if (direction > 0 ? zone.right >= page.right : zone.left <= page.left) break;
  }
  return nearest;
}

// Below (1) or above (-1).
int next_in_column(const Phrases& phrases, int from, int direction, int unit) {
  const Phrase& phrase = phrases.all[from];
  const Box& box = phrase.box;
  int nearest = no_phrase;
  for (int reach = 2 * unit; nearest < 0 && reach <= 8 * unit; reach *= 4) {
    const Box zone{box.left, direction > 0 ? box.bottom : box.top - reach, box.right,
                   direction > 0 ? box.bottom + reach : box.top};
    nearest = phrases.index.nearest_in(zone, [&](int i) {
      const int distance = (phrases.all[i].baseline - phrase.baseline) * direction;
      if (distance * 2 <= phrase.size()) return unfit;
      return distance - x_overlap(box, phrases.index[i]) * unit / (2 * box.width());
    });
  }
  return nearest;
}

}  // namespace

Phrases find_phrases(std::span<const std::vector<Token>> lines, const Context& context) {
  std::vector<Phrase> all;
  for (const std::vector<Token>& line : lines) add_phrases(line, context, all);
  BoxIndex index = index_of(all, 6 * context.unit, &Phrase::box);
  Phrases phrases{std::move(all), std::move(index)};
  for (int i = 0; i < int(phrases.all.size()); ++i) {
    context.deadline.check_now_and_then(size_t(i));
    Phrase& phrase = phrases.all[i];
    phrase.left = beside(phrases, i, -1);
    phrase.right = beside(phrases, i, 1);
    phrase.above = next_in_column(phrases, i, -1, context.unit);
    phrase.below = next_in_column(phrases, i, 1, context.unit);
  }
  return phrases;
}

}  // namespace recto::tables
