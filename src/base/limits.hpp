// Sizes past which input is refused, before memory is spent on it.
#pragma once

#include <cstdint>

namespace recto {

struct Limits {
  int64_t page_pixels = 300'000'000;  // Above an A0 sheet at 400 dpi.
  int64_t model_bytes = int64_t{512} << 20;
  int64_t line_columns = 1'000'000;  // Of one line, after scaling to the model's height.
};

}  // namespace recto
