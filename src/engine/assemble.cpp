#include "engine/assemble.hpp"

#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "decode/reading_order.hpp"
#include "engine/place.hpp"
#include "segment/glyphs.hpp"
#include "structure/pictures.hpp"
#include "structure/regions.hpp"

namespace recto {
namespace {

bool finds_blocks(LayoutMode mode) {
  return mode == LayoutMode::automatic || mode == LayoutMode::column;
}

// A drop capital starts the first word, unless that is a word without it: "I wish", "A tale".
void prefix(Line& line, Word initial, bool whole_word) {
  line.box = united(line.box, initial.box);
  line.quad[0] = initial.quad[0];
  line.quad[3] = initial.quad[3];
  initial.text = initial.characters[0].text = upper_case(initial.text);
  Word& first = line.words.front();
  if (whole_word && first.characters.size() > 2 &&
      (initial.text == "A" || initial.text == "I" || initial.text == "O")) {
    first.space_before = true;
    line.words.insert(line.words.begin(), std::move(initial));
    return;
  }
  first.text.insert(0, initial.text);
  first.box = united(first.box, initial.box);
  first.quad[0] = initial.quad[0];
  first.quad[3] = initial.quad[3];
  first.characters.insert(first.characters.begin(), initial.characters[0]);
}

// Adds `next`, which comes later in reading order, to the line.
void append(Line& line, Line next, Direction direction) {
  if (line.words.empty()) {
    line = std::move(next);
    return;
  }
  if (direction == Direction::right_to_left) {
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

// Lists the cells of a table, and says for each entry's slot which of them it is.
std::map<std::pair<int, int>, int> number_cells(const Region& region, Block& block) {
  std::map<std::pair<int, int>, int> cells;
  for (const Row& row : region.paragraphs[0]) {
    for (const Entry& entry : row) {
      int& span = cells[{entry.slot.row, entry.slot.column}];
      span = std::max(span, entry.slot.column_span);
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

class Assembler {
 public:
  Assembler(const PageWork& work, const Attempt& attempt, Point raster_size)
      : work_(work),
        attempt_(attempt),
        place_(attempt.sheet.view, raster_size),
        downwards_(reads_downwards(work, attempt)) {
    std::vector<bool> is_initial(attempt.readings.size());
    for (const auto& [line, initial] : attempt.initials) is_initial[initial] = true;
    int64_t leftwards = 0;
    for (int i = 0; i < int(attempt.readings.size()); ++i) {
      if (attempt.readings[i].empty() || is_initial[i]) continue;
      lines_.push_back(i);
      leftwards +=
          attempt.lines.all[i].box.width() * (is_right_to_left({&attempt.readings[i], 1}) ? 1 : -1);
    }
    leftwards_ = leftwards > 0;
  }

  [[nodiscard]] std::vector<Block> blocks() const {
    const std::vector<Region> all = regions();
    std::vector<Block> blocks(all.size());
    work_.engine.pool().for_each(all.size(), [&](size_t i) {
      work_.deadline.check();
      blocks[i] = block_of(all[i]);
    });
    return blocks;
  }

 private:
  [[nodiscard]] std::vector<Region> regions() const {
    std::vector<Piece> pieces;
    for (const int index : lines_) {
      const TextLine& line = attempt_.lines.all[index];
      pieces.push_back({line.level, line.level.top + line.ascent});
    }
    const LayoutMode mode = work_.options.layout;
    const RegionOptions options{.columns = mode == LayoutMode::automatic,
                                .tables = finds_blocks(mode),
                                .right_to_left = leftwards_};
    return find_regions(std::move(pieces),
                        {rule_grid(attempt_.sheet, false), rule_grid(attempt_.sheet, true)},
                        options, work_.deadline);
  }

  [[nodiscard]] Direction direction_of(const std::vector<Row>& rows) const {
    if (downwards_) return Direction::top_to_bottom;
    int64_t leftwards = 0;
    for (const Row& row : rows) {
      for (const Entry& entry : row) {
        const Reading& reading = attempt_.readings[lines_[entry.piece]];
        leftwards += int(reading.size()) * (is_right_to_left({&reading, 1}) ? 1 : -1);
      }
    }
    return leftwards > 0 ? Direction::right_to_left : Direction::left_to_right;
  }

  [[nodiscard]] Line line_of(int index, Direction direction) const {
    Line line = place_line(attempt_, index, direction, place_);
    if (const auto found = attempt_.initials.find(index); found != attempt_.initials.end()) {
      prefix(line, place_line(attempt_, found->second, direction, place_).words[0],
             attempt_.readings[index][0].in_dictionary);
    }
    return line;
  }

  [[nodiscard]] Block block_of(const Region& region) const {
    Block block;
    block.kind = region.table ? BlockKind::table : BlockKind::text;
    const auto cells =
        region.table ? number_cells(region, block) : std::map<std::pair<int, int>, int>{};
    for (const std::vector<Row>& rows : region.paragraphs) {
      Paragraph& paragraph = block.paragraphs.emplace_back();
      paragraph.direction = direction_of(rows);
      for (const Row& row : rows) {
        Line& line = paragraph.lines.emplace_back();
        for (const Entry& entry : row) {
          Line part = line_of(lines_[entry.piece], paragraph.direction);
          if (region.table) {
            const int cell = cells.at({entry.slot.row, entry.slot.column});
            for (Word& word : part.words) word.cell = cell;
            block.cells[cell].box = united(block.cells[cell].box, part.box);
          }
          append(line, std::move(part),
                 leftwards_ ? Direction::right_to_left : Direction::left_to_right);
        }
        paragraph.box = united(paragraph.box, line.box);
      }
      block.box = united(block.box, paragraph.box);
    }
    return block;
  }

  const PageWork& work_;
  const Attempt& attempt_;
  Placement place_;
  bool downwards_;
  bool leftwards_ = false;
  std::vector<int> lines_;  // Those that have a reading.
};

}  // namespace

bool reads_downwards(const PageWork& work, const Attempt& attempt) {
  if (work.options.layout == LayoutMode::vertical_block) return true;
  int balance = 0;
  for (const Reading& reading : attempt.readings) {
    for (const ReadWord& word : reading) {
      balance += is_vertical(work.engine.language(size_t(word.language))) ? 1 : -1;
    }
  }
  return balance > 0;
}

std::vector<Block> text_blocks(const PageWork& work, const Attempt& attempt, Point raster_size) {
  return Assembler(work, attempt, raster_size).blocks();
}

std::vector<Block> pictures_and_rules(const PageWork& work, const Attempt& attempt,
                                      Point raster_size) {
  std::vector<Block> blocks;
  if (!finds_blocks(work.options.layout)) return blocks;
  std::vector<Box> text;
  std::vector<Box> graphics = attempt.lines.graphics;  // With what was read and found to be junk.
  for (size_t i = 0; i < attempt.readings.size(); ++i) {
    (attempt.readings[i].empty() ? graphics : text).push_back(attempt.lines.all[i].box);
  }
  const Placement place(attempt.sheet.view, raster_size);
  const auto add = [&](BlockKind kind, const Box& box) {
    blocks.emplace_back().kind = kind;
    blocks.back().box = place(box);
  };
  const std::vector<Box> pictures = find_pictures(attempt.sheet, graphics, text);
  for (const Box& box : pictures) add(BlockKind::picture, box);
  const Grid in_pictures(pictures, 256);
  for (const Rule& rule : attempt.sheet.rules.lines) {
    if (!in_pictures.any_in(rule.box)) add(BlockKind::rule, rule.box);
  }
  return blocks;
}

}  // namespace recto
