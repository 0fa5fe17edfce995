// Walks a page's lines in reading order.
#pragma once

#include "page/page.hpp"

namespace recto {

template <typename Visit>
void for_each_line(const Page& page, Visit visit) {
  for (const Block& block : page.blocks) {
    for (const Paragraph& paragraph : block.paragraphs) {
      for (const Line& line : paragraph.lines) visit(line, paragraph);
    }
  }
}

}  // namespace recto
