// Makes one allocation of this thread fail. With glibc it may be any, a codec's included.
// Elsewhere, and under a sanitizer, it is one of those that `new` makes.
#pragma once

#include <cstdint>

namespace recto::test {

// The one after so many more will fail.
void fail_allocation(int64_t successes);

// Ends that. Returns whether the allocation was reached.
bool stop_failing();

// Blocks that were allocated and not yet freed, counted from an arbitrary start.
int64_t live_allocations();

}  // namespace recto::test
