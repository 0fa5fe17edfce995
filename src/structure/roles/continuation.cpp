// Whether a paragraph goes on in the next column or on the next page.
#include "structure/roles/steps.hpp"

namespace recto {
namespace {

ParagraphEdge edge_at(const MeasuredPage& page, const Passage& passage, const MeasuredLine& line,
                      int room, LineEnd neighbour) {
  const MeasuredLine& first = page.lines[passage.first];
  const MeasuredLine& last = page.lines[passage.end - 1];
  const int width = std::max(first.box.width(), line.box.width());
  return {.start = first.start,
          .stop = last.stop,
          .lines = int(passage.end - passage.first),
          .wraps = line.level && neighbour != LineEnd::hard && width > 10 * line.size,
          .room = int(100LL * room / line.size),
          .first_word_width = int(100LL * line.first_word_width / line.size),
          .size = int(10'000LL * line.size / std::max(page.paper.width(), 1)),
          .page_indents = page.indented_percent >= 40};
}

}  // namespace

ParagraphEdge start_edge(const MeasuredPage& page, const Passage& passage, LineEnd first_end) {
  const MeasuredLine& line = page.lines[passage.first];
  const int margin =
      passage.end - passage.first > 1 ? page.lines[passage.first + 1].box.left : line.column_left;
  return edge_at(page, passage, line, line.box.left - margin, first_end);
}

ParagraphEdge end_edge(const MeasuredPage& page, const Passage& passage, LineEnd last_but_one) {
  const MeasuredLine& line = page.lines[passage.end - 1];
  int margin = passage.end - passage.first > 2 ? line.box.right : line.column_right;
  for (size_t i = passage.first; i < passage.end; ++i)
    margin = std::max(margin, page.lines[i].box.right);
  return edge_at(page, passage, line, margin - line.box.right, last_but_one);
}

bool runs_on(const ParagraphEdge& end, const ParagraphEdge& start) {
  if (!end.wraps || !about_equal(end.size, start.size, 18)) return false;
  const int spare = end.room - start.first_word_width;
  // A sentence that plainly goes on may do so after a ragged line.
  if (end.stop < LineStop::full_stop && start.start == LineStart::small_letter) return spare < 600;
  if (spare >= 80) return false;
  if (end.stop == LineStop::hyphen) return true;
  const bool is_prose = start.wraps && (start.lines > 1 || start.stop == LineStop::full_stop);
  if (!is_prose || start.room > 50) return false;
  if (end.stop <= LineStop::letter) return end.lines > 1 || start.lines > 1;
  // After a whole sentence, only the lack of an indent shows it.
  return end.page_indents && end.room < 50 && end.lines > 1 && start.lines > 1;
}

}  // namespace recto
