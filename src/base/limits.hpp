// Sizes past which input is refused, before memory is spent on it.
#pragma once

#include <cstdint>

namespace recto {

struct Limits {
  int64_t page_pixels = 300'000'000;  // Above an A0 sheet at 400 dpi.
  int64_t model_bytes = int64_t{512} << 20;
  int64_t line_columns = 1'000'000;       // Of one line, after scaling to the model's height.
  int64_t page_bytes = int64_t{4} << 30;  // Of memory, by estimate.
  int64_t pages = 100'000;                // Of one file.
};

// About the most that reading a page takes, in bytes, given the runs and patches of its ink.
int64_t page_memory(int width, int height, int64_t runs = 0, int64_t patches = 0);

// Throws Status::limit if one page may not have so many bytes.
void check_page_memory(const Limits& limits, int64_t bytes);

}  // namespace recto
