// Pages transcribed in PAGE XML or ALTO.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "train/truth/cut_line.hpp"

namespace recto::train {

struct AnnotatedLine {
  std::string id;  // Its number on the page, if the file gives it none.
  std::string text;
  std::vector<Point> outline;
  std::vector<Point> baseline;
};

struct AnnotatedPage {
  std::string image_name;  // As the file has it. May be empty.
  Point size;              // In the unit of the coordinates; 0 if not given.
  bool in_pixels = true;
  int image_page = 0;  // From 0, for an image file of several pages.
  std::vector<AnnotatedLine> lines;
};

// Nothing, if it is XML of another kind. Throws if it is not XML.
std::optional<std::vector<AnnotatedPage>> parse_page_truth(std::string_view xml);

// Throws unless the coordinates of `page` can be laid over an image of this size.
void check_shape(const AnnotatedPage& page, Point image);

// `pixels` is the whole page. Throws if the line is not on it.
Plane cut_annotated_line(const Limits& limits, const AnnotatedLine& line, const AnnotatedPage& page,
                         const Plane& pixels);

}  // namespace recto::train
