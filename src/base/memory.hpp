// Blocks of memory as large as a page's pixels.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

namespace recto {

struct FreeBytes {
  size_t padding = 0;  // From the start of what was allocated.
  void operator()(uint8_t* bytes) const noexcept { std::free(bytes - padding); }
};
using ByteBlock = std::unique_ptr<uint8_t, FreeBytes>;

// Not initialised, and aligned to a cache line. Throws std::bad_alloc.
ByteBlock allocate_bytes(int64_t size);

}  // namespace recto
