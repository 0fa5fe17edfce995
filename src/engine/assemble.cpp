// Builds the result from a page's records.
#include <algorithm>
#include <cstdlib>

#include "base/integer.hpp"
#include "decode/reading_order.hpp"
#include "engine/place.hpp"
#include "engine/stages.hpp"
#include "engine/table_input.hpp"
#include "structure/figures.hpp"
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
  Line placed{};  // In its own direction.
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
    lines.push_back(
        {&line, nullptr, {0, line.box, line.ascent, turns}, direction, int(line.reading.size())});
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

void set_grid(const tables::FoundTable& table, Block& block) {
  block.kind = BlockKind::table;
  block.rows = table.rows;
  block.columns = table.columns;
  block.header_rows = table.header_rows;
  for (const tables::Slot& slot : table.cells)
    block.cells.push_back({{}, slot.row, slot.column, slot.row_span, slot.column_span});
}

void put_in_cells(Line& line, std::span<const int> cells, Block& block) {
  for (size_t i = 0; i < line.words.size(); ++i) {
    Word& word = line.words[i];
    word.cell = cells[i];
    word.space_before |= i > 0 && cells[i] != cells[i - 1];
    block.cells[word.cell].box = united(block.cells[word.cell].box, word.box);
  }
}

Block block_of(const Region& region, std::span<UnplacedLine> lines, bool right_to_left,
               Point raster_size) {
  Block block;
  if (region.table) set_grid(*region.table, block);
  for (const std::vector<Row>& rows : region.paragraphs) {
    Paragraph& paragraph = block.paragraphs.emplace_back();
    paragraph.direction = direction_of(rows, lines);
    for (const Row& row : rows) {
      bool can_append = false;
      for (const LineBox& box : row.lines) {
        UnplacedLine& line = lines[box.id];
        // The words of a table keep the order in which they were given their cells.
        Line part = line.record != nullptr && line.direction != paragraph.direction && !region.table
                        ? place_line(*line.record, paragraph.direction, raster_size)
                        : std::move(line.placed);
        paragraph.box = united(paragraph.box, part.box);
        if (region.table)
          put_in_cells(part, region.table->bands[&row - rows.data()][&box - row.lines.data()].cells,
                       block);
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

// The ground between the letters of a reversed line is ink, and has been taken for upright rules.
BoxIndex upright_rules(const PreparedPage& page, std::span<const UnplacedLine> lines) {
  const BoxIndex ribbons = index_of(lines, 64, [&](const UnplacedLine& line) {
    return line.record != nullptr && line.record->source.get() != &page ? line.box.box : Box{};
  });
  std::vector<Box> rules = rule_index(page, true).boxes();
  std::erase_if(rules, [&](const Box& rule) {
    return ribbons.any_in(rule.grown(page.text_size, 0),
                          [&](int i) { return rule.height() < 4 * ribbons[i].height(); });
  });
  return {std::move(rules), 4 * page.text_size};
}

std::vector<Block> text_blocks(const PageContext& context, const PreparedPage& page,
                               std::vector<UnplacedLine> lines, RegionOptions options,
                               const Raster& raster) {
  const Point raster_size = raster.luma.size();
  std::vector<LineWords> words(lines.size());
  context.engine.pool().for_each(lines.size(), [&](size_t i) {
    context.deadline.check_now_and_then(i);
    UnplacedLine& line = lines[i];
    line.placed =
        line.known != nullptr ? *line.known : place_line(*line.record, line.direction, raster_size);
    if (options.tables) words[i] = words_along(line.placed, line.record, line.box, raster);
  });
  std::vector<LineBox> boxes;
  int64_t leftwards = 0;
  for (const UnplacedLine& line : lines) {
    boxes.push_back(line.box);
    leftwards +=
        line.direction == Direction::right_to_left ? line.box.box.width() : -line.box.box.width();
  }
  options.right_to_left = leftwards > 0;
  const std::vector<Region> regions =
      find_regions(std::move(boxes), words, {rule_index(page, false), upright_rules(page, lines)},
                   options, context.deadline);
  std::vector<Block> blocks(regions.size());
  context.engine.pool().for_each(regions.size(), [&](size_t i) {
    context.deadline.check();
    blocks[i] = block_of(regions[i], lines, options.right_to_left, raster_size);
  });
  return blocks;
}

void add_pictures_and_rules(const PageRecord& page, std::span<const Line> known_lines,
                            Page& result) {
  const SegmentedPage& source = *page.source;
  PageParts parts{source.graphics, {}, {}, source.text_size};
  const Transform to_image = deskewing(source).inverse();
  for (const LineRecord& line : page.lines)
    (line.has_text() ? parts.text : parts.graphics).push_back(to_image(line.box));
  for (const Line& line : known_lines) parts.text.push_back(source.image.from_raster(line.box));
  for (const Rule& rule : source.rules.lines) parts.rules.push_back(rule.box);
  const BoxIndex pictures(find_figures(parts), 256);

  const RasterMapping place(source.image, result.size);
  const auto block = [&](BlockKind kind, const Box& box) {
    Block made;
    made.kind = kind;
    made.box = place(box);
    return made;
  };
  std::vector<Box> upright;
  for (const Block& text : result.blocks) upright.push_back(result.upright(text.box));
  std::vector<std::pair<size_t, Block>> placed;
  for (const Box& box : pictures.boxes()) {
    Block picture = block(BlockKind::picture, box);
    placed.emplace_back(place_in_order(result.upright(picture.box), upright), std::move(picture));
  }
  for (size_t i = 0; i < result.blocks.size(); ++i)
    placed.emplace_back(i, std::move(result.blocks[i]));
  sort_by(placed, [](const auto& entry) { return entry.first; });
  result.blocks.clear();
  for (auto& entry : placed) result.blocks.push_back(std::move(entry.second));
  for (const Box& rule : parts.rules) {
    if (!pictures.any_in(rule)) result.blocks.push_back(block(BlockKind::rule, rule));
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
  result.mesh = source.image.mesh;
  result.mirrored = source.image.mirrored;
  result.skew_millidegrees = source.image.tilt + source.skew;
  result.upright = source.image.from_raster.then(deskewing(source))
                       .then(quarter_turns(back, source.image.grey->size()));
  Transform& map = result.upright;
  for (int64_t* term : {&map.xx, &map.xy, &map.x0, &map.yx, &map.yy, &map.y0})
    *term /= source.image.zoom / OrientedImage::zoom_one;

  result.resolution = raster.resolution;
  if (has_oblong_pixels(raster) && !squares_pixels(result.upright)) {
    // One tag is wrong. The right one is nearer to making small letters 1/16 inch high, as most
    // are.
    const auto [coarse, fine] = std::minmax(raster.resolution.x, raster.resolution.y);
    const int64_t usual = 16 * int64_t{source.image.unzoomed(source.text_size)};
    result.resolution.x = result.resolution.y =
        usual * usual < int64_t{coarse} * fine ? coarse : fine;
  }

  const bool columns = context.options.layout == LayoutMode::automatic;
  const bool has_blocks = columns || context.options.layout == LayoutMode::column;
  result.blocks = text_blocks(context, source, unplaced_lines(context, page, known_lines),
                              {.columns = columns, .tables = has_blocks}, raster);
  if (has_blocks) add_pictures_and_rules(page, known_lines, result);
  return result;
}

}  // namespace recto
