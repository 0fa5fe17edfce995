#include "image/png_filters.hpp"

#include <algorithm>

#include "image/bytes.hpp"
#include "image/lanes.hpp"

namespace recto {
namespace {

enum Filter : uint8_t { none, sub, up, average, paeth };

// Only the first lanes, one for each byte of the pixel, mean anything.
SignedLanes load_pixel(const uint8_t* from) {
  return __builtin_convertvector(load<HalfLanes>(from), SignedLanes);
}

// Writes past the pixel, where the next one will go.
void store_pixel(uint8_t* to, SignedLanes pixel) {
  store(to, __builtin_convertvector(pixel, HalfLanes));
}

SignedLanes magnitude(SignedLanes v) { return v > -v ? v : -v; }

SignedLanes paeth_prediction(SignedLanes left, SignedLanes above, SignedLanes corner) {
  const SignedLanes left_error = magnitude(above - corner);
  const SignedLanes above_error = magnitude(left - corner);
  const SignedLanes corner_error = magnitude(left + (above - corner - corner));
  const SignedLanes other = above_error > corner_error ? corner : above;
  const SignedLanes other_error = above_error > corner_error ? corner_error : above_error;
  return left_error > other_error ? other : left;
}

void undo_sub(const uint8_t* residuals, uint8_t* row, ptrdiff_t size, int distance) {
  ByteLanes left{};
  for (ptrdiff_t i = 0; i < size; i += distance) {
    left += load<ByteLanes>(residuals + i);
    store(row + i, left);
  }
}

void undo_up(const uint8_t* residuals, const uint8_t* above, uint8_t* row, ptrdiff_t size) {
  for (ptrdiff_t i = 0; i < size; i += lane_count) {
    store(row + i, ByteLanes(load<ByteLanes>(residuals + i) + load<ByteLanes>(above + i)));
  }
}

void undo_average(const uint8_t* residuals, const uint8_t* above, uint8_t* row, ptrdiff_t size,
                  int distance) {
  SignedLanes left{};
  for (ptrdiff_t i = 0; i < size; i += distance) {
    left = (((left + load_pixel(above + i)) >> 1) + load_pixel(residuals + i)) & 255;
    store_pixel(row + i, left);
  }
}

// Each pixel waits a dozen cycles for the one before it. But once a pixel equals the one above it,
// so do the next while their residuals are zero, and that is most of a page.
void undo_paeth(const uint8_t* residuals, const uint8_t* above, uint8_t* row, ptrdiff_t size,
                int distance) {
  const int step = lane_count / distance * distance;
  SignedLanes in_pixel{};
  for (int lane = 0; lane < distance; ++lane) in_pixel[lane] = -1;
  SignedLanes left{};
  SignedLanes corner{};
  for (ptrdiff_t i = 0; i < size;) {
    if (all_zero(load<ByteLanes>(residuals + i)) &&
        all_zero(ByteLanes((left ^ corner) & in_pixel))) {
      store(row + i, load<ByteLanes>(above + i));
      i += step;
      left = corner = load_pixel(above + i - distance);
      continue;
    }
    for (const ptrdiff_t end = std::min(i + step, size); i < end; i += distance) {
      const SignedLanes over = load_pixel(above + i);
      left = (paeth_prediction(left, over, corner) + load_pixel(residuals + i)) & 255;
      corner = over;
      store_pixel(row + i, left);
    }
  }
}

}  // namespace

void unfilter_png_row(int filter, const uint8_t* residuals, const uint8_t* above, uint8_t* row,
                      ptrdiff_t size, int distance) {
  if (filter > paeth) throw damaged("PNG", "a row has an unknown filter");
  if (filter == none) std::memcpy(row, residuals, size_t(size));
  if (filter == sub) undo_sub(residuals, row, size, distance);
  if (filter == up) undo_up(residuals, above, row, size);
  if (filter == average) undo_average(residuals, above, row, size, distance);
  if (filter == paeth) undo_paeth(residuals, above, row, size, distance);
}

}  // namespace recto
