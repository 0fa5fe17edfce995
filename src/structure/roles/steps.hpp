// The steps of with_roles(), some of which PageSequence takes again across pages.
#pragma once

#include <span>
#include <vector>

#include "structure/roles/measured.hpp"
#include "structure/roles/roles.hpp"

namespace recto {

// How each line joins the next of its paragraph. `ends` has those that are hard, and is completed.
void join_line_ends(const MeasuredPage& page, std::span<const Passage> passages,
                    const Dictionary& is_word, std::span<LineEnd> ends);

// One end of a paragraph, for deciding whether the next column or page has the rest.
struct ParagraphEdge {
  LineStart start = LineStart::sign;
  LineStop stop = LineStop::sign;
  int lines = 0;
  bool wraps = false;  // Its line is long, and its neighbour was not ended on purpose.
  // Of the line, in hundredths of the size of its type.
  int room = 0;  // Before the first line, or after the last.
  int first_word_width = 0;
  int size = 0;  // Of its type, in ten-thousandths of the page's width.
  bool page_indents = false;
};

ParagraphEdge start_edge(const MeasuredPage& page, const Passage& passage, LineEnd first_end);
ParagraphEdge end_edge(const MeasuredPage& page, const Passage& passage, LineEnd last_but_one);
bool runs_on(const ParagraphEdge& end, const ParagraphEdge& start);

// Paragraphs run on past these.
constexpr bool is_aside(Role role) { return role >= Role::caption; }

struct HeadingStyle {
  int size = 0;  // As in ParagraphEdge.
  int number_parts = 0;
  bool bold = false;
  bool italic = false;
  bool capitals = false;
  bool centred = false;
};

HeadingStyle heading_style(const MeasuredPage& page, const Passage& passage);

// The styles of heading that have been seen, from the most prominent.
class HeadingRanks {
 public:
  bool has_title = false;  // It may stand for the first part of the numbers, as a chapter's does.

  void add(const HeadingStyle& style);
  [[nodiscard]] int level_of(const HeadingStyle& style) const;

 private:
  std::vector<HeadingStyle> styles_;
};

// Of headings and list items. It also picks the title from the headings.
void assign_levels(const MeasuredPage& page, std::span<Passage> passages);

// Counts the spaces in each listing. `lines` are those of `page`, to be changed.
void space_code(const MeasuredPage& page, std::span<const Passage> passages, std::span<Line> lines);

}  // namespace recto
