#include "structure/roles/page_sequence.hpp"

#include <algorithm>
#include <cstdlib>

#include "structure/roles/letters.hpp"

namespace recto {
namespace {

int take_number(std::u32string_view& text) {
  int value = 0;
  for (; !text.empty() && is_ascii_digit(text[0]); text.remove_prefix(1))
    value = (10 * value + int(text[0] - U'0')) % 100'000'000;
  return value;
}

// The same, but for a number that has gone up by `pages`.
bool repeats(std::u32string_view before, std::u32string_view now, int pages) {
  while (!before.empty() && !now.empty()) {
    if (is_ascii_digit(before[0]) && is_ascii_digit(now[0])) {
      const int step = take_number(now) - take_number(before);
      if (step != 0 && step != pages) return false;
      continue;
    }
    if (before[0] != now[0]) return false;
    before.remove_prefix(1);
    now.remove_prefix(1);
  }
  return before.empty() && now.empty();
}

template <typename Visit>
void for_each_paragraph_of(Page& page, const Visit& visit) {
  for (Block& block : page.blocks) {
    if (block.kind == BlockKind::text) std::ranges::for_each(block.paragraphs, visit);
  }
}

}  // namespace

void PageSequence::find_repeated(const MeasuredPage& page, std::span<Passage> passages,
                                 int number) {
  constexpr int margin = 120;  // In thousandths of the page's height.
  constexpr size_t remembered = 16;
  for (Passage& passage : passages) {
    const MeasuredLine& line = page.lines[passage.first];
    const int height =
        int(1000LL * (line.box.centre().y - page.paper.top) / std::max(page.paper.height(), 1));
    const Neighbour& outer = height < 500 ? line.above : line.below;
    const Neighbour& inner = height < 500 ? line.below : line.above;
    if (!line.level || passage.end - passage.first > 1 ||
        std::min(height, 1000 - height) > margin || outer.kind != NeighbourKind::none ||
        inner.gap < line.size)
      continue;
    const bool is_repeated = std::ranges::any_of(margins_, [&](const MarginLine& seen) {
      return seen.page < number && std::abs(seen.height - height) <= 15 &&
             repeats(seen.text, line.text, number - seen.page);
    });
    // Slides and forms repeat their large headings.
    if (is_repeated && !is_furniture(passage.role) && 10 * line.size < 12 * page.size &&
        !passage.continued) {
      passage.role = is_page_number(line.text) ? Role::page_number
                     : height < 500            ? Role::page_header
                                               : Role::page_footer;
      passage.level = 0;
    }
    margins_.push_back({line.text, height, number});
    if (margins_.size() > remembered) margins_.pop_front();
  }
}

void PageSequence::continue_paragraph(const MeasuredPage& page, std::span<Passage> passages) {
  const auto flows = [](const Passage& passage) { return !is_aside(passage.role); };
  const auto first = std::ranges::find_if(passages, flows);
  const std::optional<OpenParagraph> open = std::exchange(open_, std::nullopt);
  if (first == passages.end()) return;
  if (open && open->role == Role::code) {
    first->continued = first->role == Role::code;
  } else if (open && first->role == Role::paragraph &&
             runs_on(open->edge, start_edge(page, *first, page.lines[first->first].line->end))) {
    for (auto part = first; part != passages.end() && (part == first || part->continued);
         part = std::find_if(part + 1, passages.end(), flows))
      *part = {part->first, part->end, open->role, open->level, true};
  }
  const Passage& last = *std::find_if(passages.rbegin(), passages.rend(), flows);
  if (last.role == Role::title || last.role == Role::heading) return;
  const LineEnd before =
      last.end - last.first > 1 ? page.lines[last.end - 2].line->end : LineEnd::space;
  open_ = {last.role, last.level, end_edge(page, last, before)};
}

void PageSequence::rank_headings(const MeasuredPage& page, std::span<Passage> passages) {
  for (Passage& passage : passages) {
    if (passage.role == Role::title && last_number_) passage.role = Role::heading;
    ranks_.has_title |= passage.role == Role::title;
    if (passage.role == Role::heading && !passage.continued)
      ranks_.add(heading_style(page, passage));
  }
  if (!last_number_) return;
  for (size_t i = 0; i < passages.size(); ++i) {
    if (passages[i].role != Role::heading) continue;
    passages[i].level = i > 0 && passages[i].continued
                            ? passages[i - 1].level
                            : ranks_.level_of(heading_style(page, passages[i]));
  }
}

Page PageSequence::next(Page page, int number) {
  const MeasuredPage measured = measure_page(page, {});
  std::vector<Passage> passages;
  for_each_paragraph_of(page, [&](const Paragraph& paragraph) {
    const size_t first = passages.empty() ? 0 : passages.back().end;
    passages.push_back({first, first + paragraph.lines.size(), paragraph.role, paragraph.level,
                        paragraph.continued});
  });
  if (last_number_ != number - 1) open_.reset();
  find_repeated(measured, passages, number);
  continue_paragraph(measured, passages);
  rank_headings(measured, passages);
  last_number_ = number;

  auto passage = passages.begin();
  for_each_paragraph_of(page, [&](Paragraph& paragraph) {
    if (paragraph.role != passage->role) paragraph.marker.clear();
    paragraph.role = passage->role;
    paragraph.level = passage->level;
    paragraph.continued = passage++->continued;
  });
  return page;
}

}  // namespace recto
