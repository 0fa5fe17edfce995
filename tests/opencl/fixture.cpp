#include "opencl/fixture.hpp"

#include <cstdio>
#include <cstdlib>
#include <set>

namespace recto::test {

// PoCL takes seconds to compile the kernels, and by default does so again for each size of
// work-group. Its own cache is therefore shared by the tests, in the build folder.
EmptyCache::EmptyCache() {
  setenv("XDG_CACHE_HOME", path().c_str(), 1);
  const char* const build = std::getenv("top_builddir");
  const std::filesystem::path folder = std::filesystem::absolute(build != nullptr ? build : ".");
  setenv("POCL_CACHE_DIR", (folder / "tests/opencl/pocl-cache").c_str(), 0);
  setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
}

opencl::FoundDevice first_device() {
  const std::vector<opencl::FoundDevice> devices = opencl::find_devices();
  if (devices.empty()) skip("no OpenCL device is installed");
  return devices[0];
}

std::string fail_each_call(const std::function<void()>& attempt) {
  std::set<std::string> functions;
  for (int call = 1;; ++call) {
    interposer() = {};
    interposer().failing_call = call;
    attempt();
    ck_assert_msg(interposer().live_objects == 0, "a failure of %s leaks",
                  interposer().failed_function.c_str());
    if (interposer().failed_function.empty()) break;
    functions.insert(interposer().failed_function);
  }
  std::string names;
  for (const std::string& name : functions) names += name + ' ';
  std::printf("# failed %d calls in turn\n", interposer().calls);
  std::fflush(stdout);
  return names;
}

}  // namespace recto::test
