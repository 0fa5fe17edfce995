#include "prepare/rules.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"
#include "prepare/bitmaps.hpp"

namespace recto {
namespace {

// Large type has long strokes too, but it is compact and heavy.
bool may_hold_rules(const Component& component, int length) {
  const int width = component.box.width();
  const int height = component.box.height();
  if (std::max(width, height) < length) return false;
  return component.fill_percent() < 18 || width > 4 * height || height > 8 * width;
}

// The edge of a scanned rule is ragged. Ink that lies wholly within `reach` of it is added.
Runs with_ragged_edges(const Runs& mask, const Runs& ink, int reach) {
  const Components rest = find_components(difference(ink, mask));
  const Runs away = difference(rest.runs, dilated(mask, reach, reach));
  const std::vector<int64_t> outside = rest.areas_in(away);
  return united(mask, rest.runs_of([&](int i) { return outside[i] == 0; }));
}

// A worn vertical rule breaks into thin pieces. Joins those that are in line with a known rule.
Runs worn_rules(const Components& ink, const Runs& rules, int text_size) {
  const auto has_ink = [&](const Box& zone) {
    bool found = false;
    ink.runs.for_each_in(zone, [&](int /*y*/, int /*run*/) { found = true; });
    return found;
  };
  const Runs slivers = ink.runs_of([&](int i) {
    const Box& box = ink.all[i].box;
    if (box.width() * 4 > text_size || box.height() * 2 < text_size) return false;
    // An l has the other letters of its word close on both sides.
    return box.height() > 2 * text_size ||
           !has_ink({box.left - text_size / 4, box.top, box.left, box.bottom}) ||
           !has_ink({box.right, box.top, box.right + text_size / 4, box.bottom});
  });
  const Components joined = find_components(smeared(slivers, text_size));
  const std::vector<int64_t> ruled = joined.areas_in(rules);
  const Runs worn = joined.runs_of([&](int i) { return ruled[i] > 0; });
  return intersection(worn, smeared(slivers, -text_size));
}

// Thin closed boxes with something in them, which may be too small to be made of rules. Beside
// text, the smallest are check boxes.
Runs frames_in(const Components& ink, int text_size) {
  const int least = ink.all.size() <= 12 ? 12 : 2 * text_size;
  std::vector<bool> is_frame(ink.all.size());
  for (int i = 0; i < int(ink.all.size()); ++i) {
    const Box& box = ink.all[i].box;
    const auto [narrow, wide] = std::minmax({box.width(), box.height()});
    if (narrow < least || wide > std::min(4 * text_size, 3 * narrow)) continue;
    const Box inside = box.grown(-narrow / 8 - 1, -narrow / 8 - 1);
    int sides = 0;  // Rows that are as wide as the box.
    bool is_hollow = true;
    bool has_content = false;
    ink.runs.for_each_in(box, [&](int y, int run) {
      const bool is_own = ink.of_run[run] == i;
      const bool is_inside =
          intersects(inside, {ink.runs[run].left, y, ink.runs[run].right, y + 1});
      sides += is_own && ink.runs[run].length() >= box.width() - 2 ? 1 : 0;
      is_hollow &= !(is_own && is_inside);
      has_content |= !is_own && is_inside;
    });
    is_frame[i] = sides >= 2 && is_hollow && has_content;
  }
  return ink.runs_of([&](int i) { return is_frame[i]; });
}

// The teeth of combs that are open at the top: like strokes that stand on a rule at an even pitch.
Runs comb_teeth(const Runs& rest, const Runs& horizontal, int text_size, std::vector<Comb>& combs) {
  constexpr size_t least_teeth = 5;
  const Components parts = find_components(rest);
  const std::vector<int64_t> on_rule = parts.areas_in(smeared(horizontal, -2));
  std::vector<int> stubs;
  for (int i = 0; i < int(parts.all.size()); ++i) {
    const Box& box = parts.all[i].box;
    if (on_rule[i] > 0 && box.width() * 5 <= box.height() * 2 && box.height() * 4 > text_size &&
        box.height() < 2 * text_size)
      stubs.push_back(i);
  }
  sort_by(stubs, [&](int i) { return parts.all[i].box.left; });
  std::vector<bool> is_tooth(parts.all.size());
  for (auto first = stubs.begin(); first != stubs.end(); ++first) {
    if (is_tooth[*first]) continue;
    std::vector<int> row{*first};
    Comb comb{parts.all[*first].box};
    for (auto next = first + 1; next != stubs.end(); ++next) {
      const Box& last = parts.all[row.back()].box;
      const Box& box = parts.all[*next].box;
      const int pitch = box.left - last.left;
      if (pitch > 5 * text_size) break;
      if (std::abs(box.top - last.top) > 2 || std::abs(box.bottom - last.bottom) > 2) continue;
      if (pitch < text_size || (row.size() > 1 && std::abs(pitch - comb.pitch) > 2)) break;
      comb = {united(comb.box, box), pitch};
      row.push_back(*next);
    }
    if (row.size() < least_teeth) continue;
    for (const int tooth : row) is_tooth[tooth] = true;
    comb.box.top = comb.box.bottom - comb.pitch * 3 / 2;
    combs.push_back({comb.box.grown(comb.pitch, 1), comb.pitch});
  }
  return parts.runs_of([&](int i) { return is_tooth[i]; });
}

void add_lines(const Runs& mask, bool vertical, int length, std::vector<Rule>& lines) {
  const Components parts = find_components(mask);
  for (int i = 0; i < int(parts.all.size()); ++i) {
    const Box& box = parts.all[i].box;
    if ((vertical ? box.height() : box.width()) < length) continue;
    Rule rule{box, {box.left, box.top}, {box.right, box.bottom}, vertical};
    parts.for_each_run(i, [&](int y, int index) {
      const Run& run = parts.runs[index];
      if (vertical && y == box.top) rule.from.x = (run.left + run.right) / 2;
      if (vertical && y == box.bottom - 1) rule.to.x = (run.left + run.right) / 2;
      if (!vertical && run.left == box.left) rule.from.y = y;
      if (!vertical && run.right == box.right) rule.to.y = y;
    });
    lines.push_back(rule);
  }
}

// Short upright rules side by side at an even pitch, which leaves room for one letter.
void take_out_combs(Rules& rules, int text_size) {
  constexpr size_t least_boxes = 4;
  std::vector<Rule*> teeth;
  for (Rule& rule : rules.lines) {
    if (rule.vertical && rule.box.height() < 5 * text_size) teeth.push_back(&rule);
  }
  sort_by(teeth, [](const Rule* rule) { return rule->box.left; });
  for (auto first = teeth.begin(); first != teeth.end(); ++first) {
    std::vector<Rule*> row{*first};
    Comb comb{(*first)->box};
    for (auto next = first + 1; next != teeth.end(); ++next) {
      const int pitch = (*next)->box.left - row.back()->box.left;
      if (pitch * 4 > comb.box.height() * 5) break;
      if (y_overlap(row.back()->box, (*next)->box) * 2 <= comb.box.height()) continue;
      if (pitch < text_size || (row.size() > 1 && std::abs(pitch - comb.pitch) * 6 > pitch)) break;
      comb = {united(comb.box, row.emplace_back(*next)->box), pitch};
    }
    if (row.size() <= least_boxes) continue;
    rules.combs.push_back(comb);
    for (size_t i = 1; i + 1 < row.size(); ++i) row[i]->box.bottom = row[i]->box.top;
  }
  std::erase_if(rules.lines, [](const Rule& rule) { return rule.box.empty(); });
}

}  // namespace

Rules find_rules(const StageContext& context, const Components& ink, int text_size,
                 bool joined_script, bool square_script) {
  // The longest level stroke that a word may have, in text sizes.
  const int longest_stroke = joined_script ? 8 : square_script ? 5 : 3;
  const int across = text_size * longest_stroke;
  const int down = text_size * 3;
  const int thickest = std::max(3, text_size * 2 / 3);

  const Runs large = ink.runs_of([&](int i) {
    // A headline of any length has letters hanging all along it.
    const Component& part = ink.all[i];
    const bool is_word = joined_script && part.box.height() < down && part.runs > part.box.width();
    return !is_word && may_hold_rules(part, down);
  });

  // Rows are taken in pairs, and columns in threes, so that a thin rule survives a slight tilt.
  Runs horizontal =
      intersection(large, strokes(context, smeared(large, 1), across, Axis::horizontal));
  horizontal = horizontal.of_length(text_size + 1);
  // A rule that is not quite horizontal ends each row in a short step.
  horizontal = intersection(large, dilated(horizontal, 0, 1)).of_length(text_size * 3 / 2);
  horizontal = difference(horizontal,
                          widened(strokes(context, horizontal, thickest + 1, Axis::vertical), 1));

  const Runs thin = large.of_length(1, thickest);
  const Runs vertical = intersection(
      large,
      strokes(context, united(widened(thin, 1), strokes(context, large, down, Axis::vertical)),
              down, Axis::vertical));
  Runs narrow = vertical.of_length(1, thickest);
  if (narrow.count() > 0) narrow = united(narrow, worn_rules(ink, narrow, text_size));
  if (horizontal.count() > 0) {
    // A shorter one is a rule if it joins two others, as the side of a small box does.
    const Components sides =
        find_components(vertical_strokes(difference(thin, horizontal), text_size * 3 / 2));
    const std::vector<int64_t> tops = sides.areas_in(smeared(horizontal, 2));
    const std::vector<int64_t> bottoms = sides.areas_in(smeared(horizontal, -2));
    narrow = united(narrow, sides.runs_of([&](int i) { return tops[i] > 0 && bottoms[i] > 0; }));
  }

  // A descender that crosses an underline keeps its part of it.
  const Runs rest = difference(difference(large, horizontal), narrow);
  const int depth = std::max(2, text_size / 3);
  const Runs crossing = intersection(smeared(rest, depth), smeared(rest, -depth));

  Rules rules;
  Runs mask = united(difference(horizontal, crossing), narrow);
  if (horizontal.count() > 0)
    mask = united(mask, comb_teeth(rest, horizontal, text_size, rules.combs));
  rules.mask = with_ragged_edges(mask, large, std::max(text_size / 7, 1));
  if (!square_script) rules.mask = united(rules.mask, frames_in(ink, text_size));
  add_lines(horizontal, false, across, rules.lines);
  add_lines(narrow, true, text_size * 3 / 2, rules.lines);
  take_out_combs(rules, text_size);
  return rules;
}

}  // namespace recto
