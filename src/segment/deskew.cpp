#include "segment/deskew.hpp"

#include <cstdlib>
#include <utility>
#include <vector>

namespace recto {
namespace {

// The rule between two columns is often worn through in places, and it still separates them there.
std::vector<Rule> with_gaps_closed(const PreparedPage& page) {
  const int size = page.text_size;
  std::vector<Rule> rules = page.rules.lines;
  const BoxIndex tops = index_of(rules, 8 * size, [](const Rule& rule) {
    return rule.vertical ? Box{rule.from.x, rule.from.y, rule.from.x + 1, rule.from.y + 1} : Box{};
  });
  for (const Rule& upper : page.rules.lines) {
    if (!upper.vertical) continue;
    const Point end = upper.to;
    const int nearest =
        tops.nearest_in({end.x - size / 2, end.y, end.x + size / 2 + 1, end.y + 16 * size},
                        [&](int i) { return tops[i].top; });
    if (nearest < 0) continue;
    const Rule& lower = page.rules.lines[nearest];
    const int length = upper.box.height() + lower.box.height();
    if (length > 2 * (lower.from.y - end.y) && (length > 12 * size || lower.from.y - end.y < size))
      rules.push_back({{}, end, lower.from, true});
  }
  return rules;
}

}  // namespace

BoxIndex rule_index(const PreparedPage& page, bool vertical) {
  const Transform deskew = deskewing(page);
  std::vector<Box> pieces;
  for (const Rule& rule : vertical ? with_gaps_closed(page) : page.rules.lines) {
    if (rule.vertical != vertical) continue;
    const Point from = deskew(rule.from);
    const Point to = deskew(rule.to);
    const int count = 1 + std::abs(vertical ? to.x - from.x : to.y - from.y) / 2;
    const auto along = [&](int step) {
      return Point{from.x + int(int64_t{to.x - from.x} * step / count),
                   from.y + int(int64_t{to.y - from.y} * step / count)};
    };
    for (int step = 0; step < count; ++step) {
      const Point a = along(step);
      const Point b = along(step + 1);
      pieces.push_back(vertical ? Box{a.x, a.y, a.x + 1, b.y} : Box{a.x, a.y, b.x, a.y + 1});
    }
  }
  return {std::move(pieces), 4 * page.text_size};
}

}  // namespace recto
