// Turns a page of light text on a dark background into dark text on a light one.
#include <algorithm>

#include "prepare/cells.hpp"

namespace recto {
namespace {

// Positive if the marks in a square of cells are light. The background is what most of the square
// has.
int64_t reversal_vote(const Plane& image, const Cells& cells, const Box& square) {
  int low = 255;
  int high = 0;
  int64_t edges = 0;
  for (int y = square.top; y < square.bottom; ++y) {
    for (int x = square.left; x < square.right; ++x) {
      low = std::min<int>(low, cells.darkest.row(y)[x]);
      high = std::max<int>(high, cells.lightest.row(y)[x]);
      edges += cells.lightest.row(y)[x] - cells.darkest.row(y)[x];
    }
  }
  // One pixel of each cell is a fair sample of a page, but not of a word.
  const int step = cells.darkest.box().area() < 1024 ? 1 : cell_size;
  const int right = std::min(square.right * cell_size, image.width());
  const int bottom = std::min(square.bottom * cell_size, image.height());
  int balance = 0;
  for (int y = square.top * cell_size; y < bottom; y += step) {
    const uint8_t* row = image.row(y);
    for (int x = square.left * cell_size; x < right; x += step) {
      balance += 2 * row[x] < low + high ? 1 : -1;
    }
  }
  return edges * balance * (high - low) / square.area();
}

}  // namespace

bool is_reversed(const Plane& image, const Cells& cells) {
  // Each square votes, weighted by its contrast and by how much of it is background.
  const Box all = cells.darkest.box();
  const int side = std::max(8, std::max(all.width(), all.height()) / 8);
  int64_t vote = 0;
  for (int y = 0; y < all.bottom; y += side) {
    for (int x = 0; x < all.right; x += side) {
      vote += reversal_vote(image, cells, intersection({x, y, x + side, y + side}, all));
    }
  }
  return vote > 0;
}

void invert(Plane& image) {
  const int width = image.width();
  for (int y = 0; y < image.height(); ++y) {
    uint8_t* row = image.row(y);
    for (int x = 0; x < width; x += Plane::slack) {
      for (int i = 0; i < Plane::slack; ++i) row[x + i] = uint8_t(~row[x + i]);
    }
  }
}

}  // namespace recto
