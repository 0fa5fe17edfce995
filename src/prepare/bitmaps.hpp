// Converts between runs, which the stages use, and bitmaps, which kernels and devices use.
#pragma once

#include <cstdint>
#include <span>

#include "prepare/runs.hpp"
#include "prepare/stage_context.hpp"

namespace recto {

struct Bitmap;

// Adds a row of `width` pixels, laid out as in a Bitmap. Both put the first pixel at x = `left`.
void add_row(Runs& runs, std::span<const uint64_t> bits, int width, int left = 0);
Runs runs_of(const Bitmap& bitmap, const Deadline& deadline = {}, int left = 0);

// The pixels that lie in a stroke of at least `length` along the axis.
enum class Axis : uint8_t { horizontal, vertical };
Runs strokes(const StageContext& context, const Runs& runs, int length, Axis axis);

}  // namespace recto
