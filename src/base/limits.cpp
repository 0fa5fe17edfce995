#include "base/limits.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace recto {

void check_page_memory(const Limits& limits, int64_t bytes) {
  if (bytes <= limits.page_bytes) return;
  throw Error({Limit::page_bytes, bytes, limits.page_bytes}, "the page would need",
              "scale it down");
}

int64_t page_memory(int width, int height, int64_t runs, int64_t patches) {
  // The raster, and at worst the copies that are repainted, turned and blurred, with their light.
  constexpr int64_t per_pixel = 6;
  constexpr int64_t per_run = 64;
  constexpr int64_t per_patch = 512;
  constexpr int least_side = 64;  // Rows are padded, and the page may be turned.
  return per_pixel * std::max(width, least_side) * std::max(height, least_side) + per_run * runs +
         per_patch * patches;
}

}  // namespace recto
