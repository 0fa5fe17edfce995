// Stands between Recto and the real OpenCL driver: it counts the calls, and can make them fail.
#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace recto::test {

struct Interposer {
  // What to do.
  int failing_call = 0;    // Counted from 1, as `calls` is.
  size_t group_limit = 0;  // If not 0, larger work-groups are refused.
  bool poses_as_gpu = false;
  bool corrupts_results = false;
  bool kernels_fail = false;  // After they have been queued without complaint.

  // What was seen.
  int calls = 0;  // That can fail. Of those that ask about one event, only the first.
  std::string failed_function;
  std::map<std::string, int> calls_of;
  std::map<std::string, int> launches_of;
  size_t largest_group = 0;
  int live_objects = 0;
};

// Each test is a process of its own. Use it only while no other thread calls OpenCL.
Interposer& interposer();

}  // namespace recto::test
