// Gives fit_roles.py the library's own features of generated pages.
//
//   role-features BREAKS ROLES < PAGES
//
// PAGES is what typesetting.py writes. Each row of the two files is 16-bit integers: their number,
// the answer, and the features.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "structure/roles/features.hpp"

namespace {

using namespace recto;

enum Break : uint8_t { wrap, hard, new_paragraph };

void write_row(std::ostream& file, int answer, std::vector<int16_t> row) {
  row.insert(row.begin(), {int16_t(row.size() + 2), int16_t(answer)});
  file.write(reinterpret_cast<const char*>(row.data()), std::ssize(row) * 2);
}

void write_rows(const Page& page, std::ostream& breaks, std::ostream& roles) {
  const MeasuredPage measured = measure_page(page, {});
  std::vector<Passage> passages;
  for (const Paragraph& paragraph : page.blocks[0].paragraphs) {
    const size_t first = passages.empty() ? 0 : passages.back().end;
    passages.push_back({first, first + paragraph.lines.size(), paragraph.role});
    for (size_t i = std::max(first, size_t{1}); i < passages.back().end; ++i) {
      const MeasuredLine& before = measured.lines[i - 1];
      if (pitch_between(before, measured.lines[i]) == 0) continue;
      const Break within = before.line->end == LineEnd::hard ? hard : wrap;
      write_row(breaks, i == first ? new_paragraph : within, break_features(measured, i));
    }
  }
  const auto features = role_features(measured, passages);
  for (size_t i = 0; i < passages.size(); ++i) {
    if (!features[i].empty()) write_row(roles, int(passages[i].role), features[i]);
  }
}

int number() {
  int value = 0;
  std::cin >> value;
  return value;
}

Box box() { return {number(), number(), number(), number()}; }

Line line() {
  Line read;
  read.box = box();  // Down to the baseline.
  read.quad = corners(read.box);
  read.baseline_start = read.quad[3];
  read.baseline_end = read.quad[2];
  read.end = number() != 0 ? LineEnd::hard : LineEnd::space;
  const int confidence = 1000 * number();
  read.words.resize(size_t(number()));
  for (Word& word : read.words) {
    word.box = box();
    word.confidence = confidence;
    const int flags = number();
    word.style = {(flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0};
    word.space_before = (flags & 8) == 0;
    std::cin >> word.text;
  }
  return read;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::ios::sync_with_stdio(false);
  std::ofstream breaks(argv[1], std::ios::binary);
  std::ofstream roles(argv[2], std::ios::binary);
  Page page;
  page.blocks.resize(1);
  for (std::string record; std::cin >> record;) {
    if (record == "paragraph") {
      page.blocks[0].paragraphs.emplace_back().role = Role(number());
    } else if (record == "line") {
      page.blocks[0].paragraphs.back().lines.push_back(line());
    } else if (record == "page") {
      page.size = {number(), number()};
      write_rows(page, breaks, roles);
      page.blocks.assign(1, {});
    } else {
      Block& block = page.blocks.emplace_back();
      block.kind = record == "table"  ? BlockKind::table
                   : record == "rule" ? BlockKind::rule
                                      : BlockKind::picture;
      block.box = box();
      if (block.kind != BlockKind::table) continue;
      Line& text = block.paragraphs.emplace_back().lines.emplace_back();
      text.baseline_end.y = number();
      text.words.resize(size_t(number()));
    }
  }
  return breaks.flush() && roles.flush() ? 0 : 1;
}
