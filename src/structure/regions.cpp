#include "structure/regions.hpp"

#include <algorithm>

#include "base/transform.hpp"
#include "structure/steps.hpp"

namespace recto {
namespace {

struct UnorderedRegions {
  std::vector<Region> regions;
  std::vector<Box> gutters;
};

// Divides the rows of one column into text and, if asked, tables.
void add_regions(std::span<const Row> rows, const RuleIndex& rules, bool tables,
                 std::vector<Region>& regions) {
  size_t text = 0;
  for (size_t i = 0; tables && i < rows.size(); ++i) {
    const size_t length = table_length(rows.subspan(i));
    if (length == 0) continue;
    if (std::optional<Region> table = as_table(rows.subspan(i, length), rules)) {
      if (i > text) regions.push_back(as_paragraphs(rows.subspan(text, i - text)));
      regions.push_back(std::move(*table));
      text = i + length;
    }
    i += length - 1;
  }
  if (text < rows.size()) regions.push_back(as_paragraphs(rows.subspan(text)));
}

UnorderedRegions in_columns(std::vector<LineBox> lines, const RuleIndex& rules, bool tables,
                            const Deadline& deadline) {
  std::vector<Region> ruled = take_ruled_tables(lines, rules);
  deadline.check();
  PageColumns columns = find_columns(lines, rules, deadline);
  UnorderedRegions found{{}, std::move(columns.gutters)};
  for (const std::vector<Row>& rows : columns.blocks)
    add_regions(rows, rules, tables, found.regions);
  std::ranges::move(ruled, std::back_inserter(found.regions));
  return found;
}

// The regions of the lines that have these `turns`, in `frame`.
UnorderedRegions regions_of(std::vector<LineBox> lines, int turns, const Transform& frame,
                            const RuleIndex& page_rules, const RegionOptions& options,
                            const Deadline& deadline) {
  std::erase_if(lines, [&](const LineBox& line) { return line.quarter_turns != turns; });
  if (lines.empty()) return {};
  for (LineBox& line : lines) line.box = frame(line.box);
  RuleIndex rules{index_of(page_rules.horizontal.boxes(), 64, frame),
                  index_of(page_rules.vertical.boxes(), 64, frame)};
  if (turns % 2 == 1) std::swap(rules.horizontal, rules.vertical);
  if (options.columns) return in_columns(std::move(lines), rules, options.tables, deadline);
  UnorderedRegions found;
  add_regions(rows_of_one_column(lines, rules.vertical), rules, options.tables, found.regions);
  return found;
}

// The head of a narrow column is often set sideways. It is arranged as an upright line just above
// the column's first cell, so that it joins the table.
void set_column_heads_upright(std::vector<LineBox>& lines, const BoxIndex& upright) {
  for (LineBox& head : lines) {
    const Box box = head.box;
    if (head.quarter_turns % 2 == 0 || box.height() > 15 * box.width()) continue;
    const int under = upright.nearest_in(
        {box.left - box.width(), box.bottom, box.right + box.width(), box.bottom + 4 * box.width()},
        [&](int i) { return upright[i].top; });
    if (under < 0 || lines[under].box.width() > 5 * lines[under].height()) continue;
    const LineBox& cell = lines[under];
    const int bottom = cell.box.top - cell.height() / 2;
    head = {head.id, {box.left, bottom - cell.height() * 3 / 2, box.right, bottom}, cell.ascent};
  }
}

std::vector<Box> boxes_of(std::span<const Region> regions) {
  std::vector<Box> boxes;
  for (const Region& region : regions) boxes.push_back(region.box);
  return boxes;
}

}  // namespace

std::vector<Region> find_regions(std::vector<LineBox> lines, const RuleIndex& rules,
                                 const RegionOptions& options, const Deadline& deadline) {
  const BoxIndex upright = index_of(
      lines, 64, [](const LineBox& line) { return line.quarter_turns == 0 ? line.box : Box{}; });
  if (options.tables) set_column_heads_upright(lines, upright);
  // A right-to-left page is mirrored, so that the same code orders it.
  const Transform mirror{.xx = options.right_to_left ? -Transform::one : Transform::one};
  UnorderedRegions page = regions_of(lines, 0, mirror, rules, options, deadline);

  // Regions are ordered in groups. An upright region is a group of its own. Turned ones
  // are ordered in their own frame first, and stay together while no upright text is among them.
  std::vector<Box> groups = boxes_of(page.regions);
  std::vector<std::vector<Region>> members;
  for (Region& region : page.regions) members.emplace_back().push_back(std::move(region));
  for (const int turns : {1, 2, 3}) {
    const Transform frame = quarter_turns(turns, {}).then(mirror);
    UnorderedRegions turned = regions_of(lines, turns, frame, rules, options, deadline);
    Box group;
    for (const int i : reading_order(boxes_of(turned.regions), turned.gutters, deadline)) {
      const Box box = frame.inverse()(turned.regions[i].box);
      if (group.empty() || upright.any_in(united(group, box))) {
        groups.emplace_back();
        members.emplace_back();
        group = {};
      }
      group = united(group, box);
      groups.back() = mirror(group);
      members.back().push_back(std::move(turned.regions[i]));
    }
  }
  std::vector<Region> ordered;
  for (const int i : reading_order(groups, page.gutters, deadline))
    std::ranges::move(members[i], std::back_inserter(ordered));
  read_insets_after_columns(ordered);
  return ordered;
}

std::vector<Box> find_pictures(std::span<const Box> graphics, std::span<const Box> text, int size) {
  const BoxIndex lines({text.begin(), text.end()}, 4 * size);
  // A scanner's border or a frame also makes a large box, but one that is full of text.
  const auto holds_text = [&](const Box& box) { return lines.area_in(box) * 12 > box.area(); };
  const BoxIndex parts = index_of(graphics, 8 * size, [&](const Box& box) {
    const bool slim = std::min(box.width(), box.height()) < 2 * size;
    return slim || holds_text(box) ? Box{} : box;
  });
  std::vector<Box> pictures;
  for (const std::vector<int>& group : parts.clusters(size)) {
    const Box box = box_around(group, [&](int i) { return parts[i]; });
    if (std::min(box.width(), box.height()) >= 6 * size && !holds_text(box))
      pictures.push_back(box);
  }
  return pictures;
}

}  // namespace recto
