// What each test of a device starts from.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>

#include "opencl/driver.hpp"
#include "opencl/interposer.hpp"
#include "support/scratch.hpp"

namespace recto::test {

// For Interposer::group_limit. The last leaves the device its own.
constexpr std::array<size_t, 3> group_limits{1, 128, 0};

// An empty folder, which is the user's cache for the rest of the test.
class EmptyCache : public Scratch {
 public:
  EmptyCache();
};

// Skips the test if there is none.
opencl::FoundDevice first_device();

// Calls `attempt` with each of its OpenCL calls failing in turn. Returns the functions that did.
std::string fail_each_call(const std::function<void()>& attempt);

}  // namespace recto::test
