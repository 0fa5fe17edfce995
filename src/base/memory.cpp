#include "base/memory.hpp"

#include <sys/mman.h>

#include <new>

namespace recto {

ByteBlock allocate_bytes(int64_t size) {
  constexpr size_t cache_line = 64;
  if (size < 0 || uint64_t(size) > uint64_t{PTRDIFF_MAX}) throw std::bad_alloc();
  size_t alignment = cache_line;
#ifdef MADV_HUGEPAGE
  // Touching fresh memory 4 KiB at a time costs more than most passes over an image do.
  constexpr size_t huge_page = size_t{2} << 20;
  const size_t in_huge_pages = size_t(size) / huge_page * huge_page;
  if (in_huge_pages > 0) alignment = huge_page;
#endif
  // Not posix_memalign(): glibc cannot fit one of its blocks into the hole that an equal one left,
  // so the heap would grow from page to page.
  auto* const start = static_cast<uint8_t*>(std::malloc(size_t(size) + alignment));
  if (start == nullptr) throw std::bad_alloc();
  const size_t padding = alignment - reinterpret_cast<uintptr_t>(start) % alignment;
  uint8_t* const bytes = start + padding;
#ifdef MADV_HUGEPAGE
  if (in_huge_pages > 0) madvise(bytes, in_huge_pages, MADV_HUGEPAGE);
#endif
  return {bytes, FreeBytes{padding}};
}

}  // namespace recto
