#include "train/truth/page_truth.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "base/error.hpp"
#include "base/integer.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/xml.hpp"

namespace recto::train {
namespace {

// Far outside any page, and small enough that products of two fit in 64 bits with room to spare.
constexpr int farthest = 1 << 24;

// Fractions of a pixel are dropped.
int coordinate(std::string_view text) {
  int value = 0;
  text = trimmed(text);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return std::clamp(value, -farthest, farthest);
}

Point point_of(const XmlElement& element, std::string_view x, std::string_view y) {
  return {coordinate(element[x]), coordinate(element[y])};
}

// "1,2 3,4" or "1 2 3 4".
std::vector<Point> points_in(std::string_view text) {
  const std::vector<std::string_view> numbers = split(text, " ,\t\r\n");
  std::vector<Point> points;
  for (size_t i = 0; i + 1 < numbers.size(); i += 2) {
    points.push_back({coordinate(numbers[i]), coordinate(numbers[i + 1])});
  }
  return points;
}

// Of an element's alternative texts in PAGE XML, the one with the lowest index is the true one.
std::string text_equivalent(const XmlElement& element) {
  std::string best;
  int best_index = 0;
  for (const XmlElement& child : element.children) {
    const int index = child["index"].empty() ? farthest : coordinate(child["index"]);
    if (child.name != "TextEquiv" || (!best.empty() && index >= best_index)) continue;
    best = child.child("Unicode").text;
    best_index = index;
  }
  return best;
}

AnnotatedLine page_xml_line(const XmlElement& element) {
  const XmlElement& coords = element.child("Coords");
  AnnotatedLine line{std::string(element["id"]), text_equivalent(element),
                     points_in(coords["points"]), points_in(element.child("Baseline")["points"])};
  for (const XmlElement* point : coords.all("Point")) {  // In PAGE before 2013.
    line.outline.push_back(point_of(*point, "x", "y"));
  }
  if (trimmed(line.text).empty()) {
    for (const XmlElement* word : element.all("Word")) line.text += text_equivalent(*word) + ' ';
  }
  return line;
}

AnnotatedLine alto_line(const XmlElement& element) {
  AnnotatedLine line{std::string(element["ID"]), "",
                     points_in(element.child("Shape").child("Polygon")["POINTS"]),
                     points_in(element["BASELINE"])};
  const Point corner = point_of(element, "HPOS", "VPOS");
  const Point size = point_of(element, "WIDTH", "HEIGHT");
  if (line.outline.empty() && size.x > 0 && size.y > 0) {
    const Quad box = corners({corner.x, corner.y, corner.x + size.x, corner.y + size.y});
    line.outline.assign(box.begin(), box.end());
  }
  for (const XmlElement& child : element.children) {
    // Many programs write no SP between two strings.
    if (child.name == "String") line.text += ' ' + std::string(child["CONTENT"]);
    if (child.name == "HYP") line.text += child["CONTENT"].empty() ? "-" : child["CONTENT"];
  }
  return line;
}

// From the size that the file gives to that of the image, which may have been scaled since.
std::vector<Point> scaled(std::vector<Point> points, Point from, Point to) {
  if (from.x <= 0 || from.y <= 0) return points;
  const auto scale = [](int value, int64_t old_size, int64_t new_size) {
    return int(std::clamp(divide_rounding(value * new_size, old_size), -new_size, 2 * new_size));
  };
  for (Point& point : points) point = {scale(point.x, from.x, to.x), scale(point.y, from.y, to.y)};
  return points;
}

}  // namespace

std::optional<std::vector<AnnotatedPage>> parse_page_truth(std::string_view xml) {
  const XmlElement root = parse_xml(xml);
  const bool alto = root.name == "alto";
  if (!alto && root.name != "PcGts") return std::nullopt;
  const XmlElement& description = root.child("Description");
  const std::string_view unit = trimmed(description.child("MeasurementUnit").text);
  const XmlElement& image = description.child("sourceImageInformation").child("fileName");

  std::vector<AnnotatedPage> pages;
  for (const XmlElement* element : root.all("Page")) {
    AnnotatedPage page{
        .image_name = std::string(alto ? trimmed(image.text) : (*element)["imageFilename"]),
        .size = alto ? point_of(*element, "WIDTH", "HEIGHT")
                     : point_of(*element, "imageWidth", "imageHeight"),
        .in_pixels = unit.empty() || unit == "pixel",
        .image_page = int(pages.size()),
        .lines = {}};
    for (const XmlElement* line : element->all("TextLine")) {
      page.lines.push_back(alto ? alto_line(*line) : page_xml_line(*line));
      if (page.lines.back().id.empty()) page.lines.back().id = std::to_string(page.lines.size());
    }
    pages.push_back(std::move(page));
  }
  return pages;
}

void check_shape(const AnnotatedPage& page, Point image) {
  if (page.size.x <= 0 || page.size.y <= 0) {
    if (page.in_pixels) return;
    throw Error(Status::unsupported, "it gives neither pixels nor the size of the page");
  }
  const int64_t one = int64_t{page.size.x} * image.y;
  const int64_t other = int64_t{page.size.y} * image.x;
  if (std::abs(one - other) * 50 > one) {
    const auto size = [](Point p) { return std::to_string(p.x) + " x " + std::to_string(p.y); };
    throw Error(Status::bad_image,
                "its page is " + size(page.size) + " but the image is " + size(image),
                "use the image that was transcribed");
  }
}

Plane cut_annotated_line(const Limits& limits, const AnnotatedLine& line, const AnnotatedPage& page,
                         const Plane& pixels) {
  std::vector<Point> baseline = scaled(line.baseline, page.size, pixels.size());
  // Some programs draw the baseline of right-to-left text in the direction of reading.
  if (baseline.size() > 1 && baseline.front().x > baseline.back().x &&
      has_right_to_left(code_points(line.text))) {
    std::ranges::reverse(baseline);
  }
  constexpr int margin = 4;  // As Tesseract gives the lines that it trains on.
  Plane cut =
      cut_line(limits, pixels, scaled(line.outline, page.size, pixels.size()), baseline, margin);
  if (cut.empty()) throw Error(Status::bad_image, "it has no outline on the page", "draw one");
  return cut;
}

}  // namespace recto::train
