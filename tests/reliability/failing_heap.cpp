#include "reliability/failing_heap.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <string_view>
#include <utility>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

namespace {

// Pango leaves threads of its own behind.
thread_local int64_t until_failure = -1;
thread_local int64_t live = 0;

// These do not survive every failure of their own allocations.
bool is_spared(const void* caller) {
  Dl_info place{};
  const std::string_view file = dladdr(caller, &place) != 0 ? place.dli_fname : "";
  return std::ranges::any_of(
      std::array{"libtiff", "libwebp", "libopenjp2", "liblept", "libpng", "libz.", "libgif"},
      [&](const char* name) { return file.find(name) != std::string_view::npos; });
}

bool may_allocate(const void* caller) { return until_failure-- != 0 || is_spared(caller); }

void* counted(void* block) {
  if (block != nullptr) ++live;
  return block;
}

}  // namespace

namespace recto::test {

void fail_allocation(int64_t successes) { until_failure = successes; }
bool stop_failing() { return std::exchange(until_failure, -1) < 0; }
int64_t live_allocations() { return live; }

}  // namespace recto::test

#if defined(__GLIBC__) && !defined(SANITIZED)

#pragma GCC visibility push(default)
extern "C" {

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void* __libc_memalign(size_t alignment, size_t size);
void __libc_free(void* block);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* malloc(size_t size) noexcept {
  return may_allocate(__builtin_return_address(0)) ? counted(__libc_malloc(size)) : nullptr;
}

void* calloc(size_t count, size_t size) noexcept {
  return may_allocate(__builtin_return_address(0)) ? counted(__libc_calloc(count, size)) : nullptr;
}

void* realloc(void* block, size_t size) noexcept {
  if (!may_allocate(__builtin_return_address(0))) return nullptr;
  return block == nullptr ? counted(__libc_malloc(size))
                          : __libc_realloc(block, size > 0 ? size : 1);
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return may_allocate(__builtin_return_address(0)) ? counted(__libc_memalign(alignment, size))
                                                   : nullptr;
}

int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
  *block = may_allocate(__builtin_return_address(0)) ? counted(__libc_memalign(alignment, size))
                                                     : nullptr;
  return *block != nullptr ? 0 : ENOMEM;
}

void free(void* block) noexcept {
  if (block != nullptr) --live;
  __libc_free(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
}
#pragma GCC visibility pop

#else

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return may_allocate(__builtin_return_address(0)) ? counted(std::malloc(size > 0 ? size : 1))
                                                   : nullptr;
}

void* operator new(size_t size) {
  if (void* const block = operator new(size, std::nothrow)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  if (block != nullptr) --live;
  std::free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

#endif
