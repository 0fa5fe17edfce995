// Results made by hand, for the writers.
#pragma once

#include <string>
#include <vector>

#include "output/writer.hpp"

namespace recto::test {

// Each character or space is 10 pixels wide and 20 high; a tab is a space that starts a new cell.
Line line_at(Point corner, std::string_view text, int first_cell = -1);

Block text_block(std::vector<Line> lines, Direction direction = Direction::left_to_right);

// 420 x 130 pixels at 300 dpi, in English.
Page page_with(std::vector<Block> blocks);

std::string written(std::string_view format, const std::vector<Page>& pages,
                    const WriterOptions& options = {}, std::string_view name = "t.png");

}  // namespace recto::test
