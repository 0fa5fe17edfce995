// Poppler's programs draw a page and list its words. Linking their library would bring the GPL.
// Where they are not installed, the program in pdf/pdfium/ takes their place if it was built.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/geometry.hpp"

namespace recto::pdf {

// Three bytes a pixel, with no padding.
struct RgbImage {
  uint8_t* pixels = nullptr;
  Point size;

  [[nodiscard]] Box box() const { return {0, 0, size.x, size.y}; }
  [[nodiscard]] uint8_t* at(int x, int y) const { return pixels + 3 * (ptrdiff_t{y} * size.x + x); }
};

// Pixels to 72,000 units of default user space, across and down. The two are nearly the same.
struct Scale {
  int64_t x = 0;
  int64_t y = 0;

  static constexpr double units = 72'000;
};

// The first pages of a PDF, which all have about `size` pixels.
class Rendering {
 public:
  Rendering(std::string_view pdf, int pages, Scale scale, Point size, const Deadline& deadline);
  Rendering(const Rendering&) = delete;
  Rendering& operator=(const Rendering&) = delete;

  // Pages count from 1. One past the last has no pixels.
  [[nodiscard]] RgbImage page(int number) const;
  // The first as a PPM file, with any changes to its pixels.
  [[nodiscard]] std::span<const uint8_t> first_file() const;
  // The first error that Poppler reported and went on from, or empty.
  [[nodiscard]] const std::string& complaint() const { return complaint_; }

 private:
  std::string files_;
  std::vector<RgbImage> pages_;
  std::string complaint_;
};

struct ListedWord {
  std::string text;  // As printed, which is backwards in Hebrew and Arabic. May not be UTF-8.
  Box box;           // In pixels.
  int line = 0;      // The words of a line follow one another, in the direction of their type.
};

std::vector<ListedWord> list_words(std::string_view pdf, int page, Scale scale,
                                   const Deadline& deadline);

// From the output of pdftotext -bbox-layout.
std::vector<ListedWord> parse_word_list(std::string_view xml);

}  // namespace recto::pdf
