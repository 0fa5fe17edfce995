// What only the pages before can tell about a page: that a paragraph goes on, that a line is
// repeated as a running head, and how its headings rank in the whole document.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "structure/roles/steps.hpp"

namespace recto {

// It keeps a few lines of the last pages, whatever the length of the document.
class PageSequence {
 public:
  // Pages come in order. Where `number` jumps, no paragraph goes on.
  [[nodiscard]] Page next(Page page, int number);

 private:
  // A line with nothing above it, or nothing below.
  struct MarginLine {
    std::u32string text;
    int height = 0;  // In thousandths of the page's.
    int page = 0;
  };
  struct OpenParagraph {
    Role role = Role::paragraph;
    int level = 0;
    ParagraphEdge edge;
  };

  void find_repeated(const MeasuredPage& page, std::span<Passage> passages, int number);
  void continue_paragraph(const MeasuredPage& page, std::span<Passage> passages);
  void rank_headings(const MeasuredPage& page, std::span<Passage> passages);

  std::optional<int> last_number_;
  std::deque<MarginLine> margins_;
  std::optional<OpenParagraph> open_;
  HeadingRanks ranks_;
};

}  // namespace recto
