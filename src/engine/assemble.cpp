// Builds the result from a page's records.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "decode/reading_order.hpp"
#include "engine/place.hpp"
#include "engine/stages.hpp"
#include "structure/regions.hpp"

namespace recto {
namespace {

// A line with text, waiting for its place in the result. It was either read or known beforehand.
struct UnplacedLine {
  const LineRecord* record = nullptr;
  const Line* known = nullptr;
  LineBox box;
  Direction direction = Direction::left_to_right;
  int words = 0;
};

// Whether most words of these lines were read by a model for vertical text.
bool reads_downwards(const PageContext& context, std::span<const LineRecord> lines,
                     int quarter_turns) {
  int balance = 0;
  for (const LineRecord& line : lines) {
    if (line.rejected || line.quarter_turns != quarter_turns) continue;
    for (const ReadWord& word : line.reading)
      balance += context.engine.language(size_t(word.language)).vertical ? 1 : -1;
  }
  return balance > 0 || context.options.layout == LayoutMode::vertical_block;
}

UnplacedLine unplaced(const Line& known, const Transform& to_page) {
  const Quad quad = to_page(known.quad);
  const Point along{quad[1].x - quad[0].x, quad[1].y - quad[0].y};
  const int turns =
      std::abs(along.x) >= std::abs(along.y) ? (along.x < 0 ? 2 : 0) : (along.y < 0 ? 1 : 3);
  Box box = bounds(quad);
  box = {box.left, box.top, std::max(box.right, box.left + 1), std::max(box.bottom, box.top + 1)};
  return {nullptr,
          &known,
          {0, box, known.ascent, turns},
          known.words[0].direction,
          int(known.words.size())};
}

std::vector<UnplacedLine> unplaced_lines(const PageContext& context, const PageRecord& page,
                                         std::span<const Line> known_lines) {
  std::vector<UnplacedLine> lines;
  const Transform to_page = page.source->image.from_raster.then(deskewing(*page.source));
  const std::optional<Box>& region = context.options.region;
  for (const Line& line : known_lines) {
    if (!region || region->contains(line.box.centre())) lines.push_back(unplaced(line, to_page));
  }
  const BoxIndex known = index_of(lines, 64, [](const UnplacedLine& line) { return line.box.box; });
  const bool downwards = reads_downwards(context, page.lines, 0);
  for (const LineRecord& line : page.lines) {
    if (!line.has_text() || known.area_in(line.box) * 2 > line.box.area()) continue;
    const int turns = line.quarter_turns;
    const Direction direction =
        (turns == 0 ? downwards : reads_downwards(context, {&line, 1}, turns))
            ? Direction::top_to_bottom
        : is_right_to_left({&line.reading, 1}) ? Direction::right_to_left
                                               : Direction::left_to_right;
    lines.push_back({&line,
                     nullptr,
                     {0, line.box, line.shape().ascent, turns},
                     direction,
                     int(line.reading.size())});
  }
  for (size_t i = 0; i < lines.size(); ++i) lines[i].box.id = int(i);
  return lines;
}

// That of most of the words.
Direction direction_of(const std::vector<Row>& rows, std::span<const UnplacedLine> lines) {
  std::array<int64_t, 3> words{};
  for (const Row& row : rows) {
    for (const LineBox& box : row.lines)
      words[size_t(lines[box.id].direction)] += lines[box.id].words;
  }
  return Direction(std::ranges::max_element(words) - words.begin());
}

// Adds `next`, which comes later in reading order, to the line.
void append(Line& line, Line next, bool right_to_left) {
  if (right_to_left) {
    line.quad = {next.quad[0], line.quad[1], line.quad[2], next.quad[3]};
    line.baseline_start = next.baseline_start;
  } else {
    line.quad = {line.quad[0], next.quad[1], next.quad[2], line.quad[3]};
    line.baseline_end = next.baseline_end;
  }
  if (next.words.size() > line.words.size()) {
    line.x_height = next.x_height;
    line.ascent = next.ascent;
    line.descent = next.descent;
  }
  line.box = united(line.box, next.box);
  next.words.front().space_before = true;
  std::move(next.words.begin(), next.words.end(), std::back_inserter(line.words));
}

// Lists the cells of a table, and says for each line's slot which of them it is.
std::map<std::pair<int, int>, int> number_cells(const Region& region, Block& block) {
  std::map<std::pair<int, int>, int> cells;
  for (const Row& row : region.paragraphs[0]) {
    for (const LineBox& line : row.lines) {
      int& span = cells[{line.slot.row, line.slot.column}];
      span = std::max(span, line.slot.column_span);
    }
  }
  for (auto& [slot, value] : cells) {
    const auto [row, column] = slot;
    if (!block.cells.empty() && block.cells.back().row == row) {
      Cell& before = block.cells.back();
      before.column_span = std::min(before.column_span, column - before.column);
    }
    block.cells.push_back({{}, row, column, 1, value});
    block.rows = row + 1;
    block.columns = std::max(block.columns, column + value);
    value = int(block.cells.size()) - 1;
  }
  return cells;
}

Block block_of(const Region& region, std::span<const UnplacedLine> lines, bool right_to_left,
               Point raster_size) {
  Block block;
  block.kind = region.table ? BlockKind::table : BlockKind::text;
  const auto cells =
      region.table ? number_cells(region, block) : std::map<std::pair<int, int>, int>{};
  for (const std::vector<Row>& rows : region.paragraphs) {
    Paragraph& paragraph = block.paragraphs.emplace_back();
    paragraph.direction = direction_of(rows, lines);
    for (const Row& row : rows) {
      bool can_append = false;
      for (const LineBox& box : row.lines) {
        const UnplacedLine& line = lines[box.id];
        Line part = line.known != nullptr
                        ? *line.known
                        : place_line(*line.record, paragraph.direction, raster_size);
        paragraph.box = united(paragraph.box, part.box);
        if (region.table) {
          const int cell = cells.at({box.slot.row, box.slot.column});
          for (Word& word : part.words) word.cell = cell;
          block.cells[cell].box = united(block.cells[cell].box, part.box);
        }
        // The sideways head of a column is in a row, but it has a baseline of its own.
        const bool along_row = box.quarter_turns == line.box.quarter_turns;
        if (std::exchange(can_append, along_row) && along_row) {
          append(paragraph.lines.back(), std::move(part), right_to_left);
        } else {
          paragraph.lines.push_back(std::move(part));
        }
      }
    }
    block.box = united(block.box, paragraph.box);
  }
  return block;
}

std::vector<Block> text_blocks(const PageContext& context, const PreparedPage& page,
                               std::span<const UnplacedLine> lines, RegionOptions options,
                               Point raster_size) {
  std::vector<LineBox> boxes;
  int64_t leftwards = 0;
  for (const UnplacedLine& line : lines) {
    boxes.push_back(line.box);
    leftwards +=
        line.direction == Direction::right_to_left ? line.box.box.width() : -line.box.box.width();
  }
  options.right_to_left = leftwards > 0;
  const std::vector<Region> regions =
      find_regions(std::move(boxes), {rule_index(page, false), rule_index(page, true)}, options,
                   context.deadline);
  std::vector<Block> blocks(regions.size());
  context.engine.pool().for_each(regions.size(), [&](size_t i) {
    context.deadline.check();
    blocks[i] = block_of(regions[i], lines, options.right_to_left, raster_size);
  });
  return blocks;
}

void add_pictures_and_rules(const PageRecord& page, Page& result) {
  const SegmentedPage& source = *page.source;
  std::vector<Box> text;
  std::vector<Box> graphics = source.graphics;
  for (const LineRecord& line : page.lines) {
    if (line.quarter_turns == 0) (line.has_text() ? text : graphics).push_back(line.shape().box);
  }
  const RasterMapping place(source.image, result.size);
  const auto add = [&](BlockKind kind, const Box& box) {
    result.blocks.emplace_back().kind = kind;
    result.blocks.back().box = place(box);
  };
  const BoxIndex pictures(find_pictures(graphics, text, source.text_size), 256);
  for (const Box& box : pictures.boxes()) add(BlockKind::picture, box);
  for (const Rule& rule : source.rules.lines) {
    if (!pictures.any_in(rule.box)) add(BlockKind::rule, rule.box);
  }
}

}  // namespace

Page assemble_page(const PageContext& context, const Raster& raster, const PageRecord& page,
                   std::span<const Line> known_lines) {
  Page result;
  result.size = raster.luma.size();
  const PreparedPage& source = *page.source;
  const int back =
      reads_downwards(context, page.lines, 0) ? 1 : 0;  // Columns were laid on their side.
  result.quarter_turns = (source.image.quarter_turns + back) % 4;
  result.mirrored = source.image.mirrored;
  result.skew_millidegrees = source.image.tilt + source.skew;
  result.upright = source.image.from_raster.then(deskewing(source))
                       .then(quarter_turns(back, source.image.grey->size()));

  result.resolution = raster.resolution;
  if (has_oblong_pixels(raster) && !squares_pixels(result.upright)) {
    // One tag is wrong. The right one is nearer to making small letters 1/16 inch high, as most
    // are.
    const auto [coarse, fine] = std::minmax(raster.resolution.x, raster.resolution.y);
    const int64_t usual = 16 * int64_t{source.text_size};
    result.resolution.x = result.resolution.y =
        usual * usual < int64_t{coarse} * fine ? coarse : fine;
  }

  const bool columns = context.options.layout == LayoutMode::automatic;
  const bool has_blocks = columns || context.options.layout == LayoutMode::column;
  result.blocks = text_blocks(context, source, unplaced_lines(context, page, known_lines),
                              {.columns = columns, .tables = has_blocks}, result.size);
  if (has_blocks) add_pictures_and_rules(page, result);
  return result;
}

}  // namespace recto
