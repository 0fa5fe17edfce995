#include "base/limits.hpp"

#include <algorithm>
#include <string>

#include "base/error.hpp"

namespace recto {

void check_page_memory(const Limits& limits, int64_t bytes) {
  constexpr int64_t mebibyte = 1 << 20;
  if (bytes <= limits.page_bytes) return;
  const std::string limit = limits.page_bytes % mebibyte == 0
                                ? std::to_string(limits.page_bytes / mebibyte) + " MiB"
                                : std::to_string(limits.page_bytes) + " bytes";
  throw Error(Status::limit, "the page would need more memory than the limit of " + limit +
                                 "; scale it down or raise RECTO_LIMIT_PAGE_MEMORY");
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
