// The spaces in a listing, counted from where its words stand.
#include <algorithm>

#include "base/integer.hpp"
#include "structure/roles/steps.hpp"

namespace recto {
namespace {

constexpr int most_spaces = 120;

// The width of a character. Ink is about a sixth of one narrower than the text that it shows.
int character_width(const MeasuredPage& page, std::span<const MeasuredLine> lines) {
  std::vector<int> widths;
  for (const MeasuredLine& line : lines) {
    for (const Word& word : line.line->words) {
      const auto count = int(word.characters.size());
      if (count >= 3) widths.push_back(page.frame(word.box).width() * 6 * 16 / (6 * count - 1));
    }
  }
  return std::max(widths.empty() ? 14 * lines[0].size : median(std::move(widths)), 1);
}

void space_listing(const MeasuredPage& page, size_t first, size_t end, std::span<Line> lines) {
  const std::span<const MeasuredLine> listing = std::span(page.lines).subspan(first, end - first);
  const int width = character_width(page, listing);
  const auto columns = [&](int length) {
    return int(std::clamp<int64_t>(divide_rounding(16LL * length, width), 0, most_spaces));
  };
  // Narrow signs leave much of their cell blank, so cells are told by their middles.
  const auto middle = [&](const Word& word, bool of_last) {
    return page
        .frame(word.characters.empty()
                   ? word.box
                   : (of_last ? word.characters.back() : word.characters.front()).box)
        .centre()
        .x;
  };
  int margin = INT32_MAX;
  for (const MeasuredLine& line : listing)
    margin = std::min(margin, middle(line.line->words[0], false));
  for (size_t i = first; i < end; ++i) {
    std::vector<Word>& words = lines[i].words;
    words[0].extra_spaces = columns(middle(words[0], false) - margin);
    for (size_t w = 1; w < words.size(); ++w) {
      const int spaces = columns(middle(words[w], false) - middle(words[w - 1], true)) - 1;
      words[w].extra_spaces = words[w].space_before ? std::max(spaces - 1, 0) : 0;
    }
    const Makeup& makeup = page.lines[i].makeup;
    for (Word& word : words) word.style.fixed_width |= 2 * makeup.fixed_width > makeup.all;
    lines[i].end = LineEnd::hard;
  }
}

}  // namespace

void space_code(const MeasuredPage& page, std::span<const Passage> passages,
                std::span<Line> lines) {
  for (size_t i = 0; i < passages.size(); ++i) {
    if (passages[i].role != Role::code) continue;
    const size_t first = passages[i].first;
    while (i + 1 < passages.size() && passages[i + 1].role == Role::code &&
           page.lines[passages[i + 1].first].box.top > page.lines[passages[i].end - 1].box.top)
      ++i;
    space_listing(page, first, passages[i].end, lines);
  }
}

}  // namespace recto
