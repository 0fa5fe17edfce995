// A page that has been read, as Tesseract's iterators walk it.
#pragma once

#include <recto/recto.hpp>

#include <array>
#include <optional>
#include <vector>

#include "image/leptonica.hpp"
#include "libtesseract/capi.h"

namespace recto::libtesseract {

// A symbol and what it lies in, by Tesseract's levels. A picture or a rule has only its block.
using Position = std::array<const recto_node*, TESS_SYMBOL + 1>;

class Result {
 public:
  Result(Image source, Page read, const std::optional<Box>& part);

  // The index of the next element of `level`, or the number of positions.
  [[nodiscard]] size_t next(size_t index, int level) const;
  // Null past the end, and for a level that the position lacks.
  [[nodiscard]] const recto_node* node(size_t index, int level) const;
  [[nodiscard]] bool begins(size_t index, int level) const;

  // The thresholded page, which is made when it is first asked for.
  PIX* ink();
  // The part of `box` that was read, with `padding` around it.
  [[nodiscard]] Box padded(const Box& box, int padding) const;

  const Image image;
  const Page page;
  const Box region;  // The part of the page that was read.

 private:
  std::vector<Position> positions_;
  PixPtr ink_;
};

// Clockwise, from upright to the way that the line is stored.
int quarter_turns(Node line);

}  // namespace recto::libtesseract
