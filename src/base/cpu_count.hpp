// How many threads are worth running.
#pragma once

#include <optional>
#include <string>

namespace recto {

// `requested`, or for 0 the CPUs that this process may use by its affinity and its control group's
// quota. OMP_THREAD_LIMIT caps both.
int thread_count(int requested);

// The CPUs, rounded up, that the quotas of this process's control group and its ancestors allow.
// `root` stands before the paths of /proc and /sys.
std::optional<int> cgroup_cpu_quota(const std::string& root);

}  // namespace recto
