#include "base/cpu_count.hpp"

#include <sched.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "support/check.hpp"

using namespace recto;

namespace {

// The quota under a stand-in for /proc and /sys that holds these files; 0 for none.
int quota_with(const std::map<std::string, std::string>& files) {
  std::string root = std::filesystem::temp_directory_path() / "recto-cgroup-XXXXXX";
  ck_assert_ptr_nonnull(mkdtemp(root.data()));
  for (const auto& [name, text] : files) {
    const std::filesystem::path path = root + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }
  const int quota = cgroup_cpu_quota(root).value_or(0);
  std::filesystem::remove_all(root);
  return quota;
}

}  // namespace

TEST(the_least_quota_of_a_group_and_its_ancestors_counts) {
  ck_assert_int_eq(quota_with({{"/proc/self/cgroup", "0::/pod/box\n"},
                               {"/sys/fs/cgroup/pod/box/cpu.max", "max 100000\n"},
                               {"/sys/fs/cgroup/pod/cpu.max", "250000 100000\n"},
                               {"/sys/fs/cgroup/cpu.max", "800000 100000\n"}}),
                   3);
  ck_assert_int_eq(
      quota_with({{"/proc/self/cgroup", "0::/\n"}, {"/sys/fs/cgroup/cpu.max", "5000 100000\n"}}),
      1);
  ck_assert_int_eq(quota_with({{"/proc/self/cgroup", "0::/\n"}}), 0);
}

TEST(a_version_1_controller_wins) {
  ck_assert_int_eq(quota_with({{"/proc/self/cgroup", "5:cpuset:/x\n4:cpuacct,cpu:/job\n0::/\n"},
                               {"/sys/fs/cgroup/cpu.max", "100000 100000\n"},
                               {"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                               {"/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                               {"/sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "400000\n"},
                               {"/sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n"}}),
                   4);
}

TEST(omp_thread_limit_caps_what_is_asked_for) {
  setenv("OMP_THREAD_LIMIT", "3", 1);
  ck_assert_int_eq(thread_count(7), 3);
  ck_assert_int_eq(thread_count(2), 2);
  for (const char* nonsense : {"", "0", "-2", "many"}) {
    setenv("OMP_THREAD_LIMIT", nonsense, 1);
    ck_assert_int_eq(thread_count(7), 7);
  }
}

TEST(the_default_follows_the_affinity_mask) {
#ifdef __linux__
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
  ck_assert_int_eq(thread_count(0), 1);
#else
  test::skip("this system has no affinity masks");
#endif
}
