// Where the pixels of a page lie on a page of the PDF.
#pragma once

#include <cstdint>

#include "output/writer.hpp"

namespace recto::pdf {

// Lengths are in thousandths of a unit of user space, which is usually a point. y grows upwards.
constexpr int length_places = 3;

struct Vector {
  int64_t x = 0;
  int64_t y = 0;
};

inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }

// As operands.
std::string lengths(Vector v);

// Of a new page, which the image fills.
Vector page_size(const Page& page, const WriterOptions& options);

class PageGeometry {
 public:
  // On a new page.
  PageGeometry(const Page& page, const WriterOptions& options);
  // On the page of a PDF that it was read from.
  explicit PageGeometry(const Page& page) : to_user_space_(page.to_user_space) {}

  // From the stored raster.
  [[nodiscard]] Vector operator()(Point pixel) const;

 private:
  Transform turn_;
  AffineMap to_user_space_;  // After the turn.
};

}  // namespace recto::pdf
