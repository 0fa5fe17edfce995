// Where the pixels of a page lie on a page of the PDF.
#pragma once

#include <cstdint>

#include "output/writer.hpp"

namespace recto::pdf {

// Lengths are in thousandths of a point. The origin is the bottom left corner and y grows upwards.
constexpr int length_places = 3;

struct Vector {
  int64_t x = 0;
  int64_t y = 0;
};

inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }

// As operands.
std::string lengths(Vector v);

class Sheet {
 public:
  Sheet(const Page& page, const WriterOptions& options);

  [[nodiscard]] Vector size() const { return size_; }
  // From the stored raster.
  [[nodiscard]] Vector operator()(Point pixel) const;

 private:
  Transform turn_;
  Point pixels_;  // After the turn.
  Vector size_;
};

}  // namespace recto::pdf
