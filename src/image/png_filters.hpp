// Undoes the prediction that PNG applies to each row before compressing it. See png_reader.cpp for
// why libpng does not.
#pragma once

#include <cstddef>
#include <cstdint>

namespace recto {

// The bytes that must exist after each of the three rows below.
constexpr int png_row_margin = 32;

// `distance` is the size of a pixel in bytes, at least 1. Throws for an unknown filter.
void unfilter_png_row(int filter, const uint8_t* residuals, const uint8_t* above, uint8_t* row,
                      ptrdiff_t size, int distance);

}  // namespace recto
