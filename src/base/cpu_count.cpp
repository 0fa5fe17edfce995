#include "base/cpu_count.hpp"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "base/text.hpp"

namespace recto {
namespace {

constexpr int most_threads = 1024;

// Empty if it cannot be read. The kernel gives these files whole to one read.
std::string kernel_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, 4096> text{};
  const ssize_t size = read(file, text.data(), text.size());
  close(file);
  return {text.data(), size_t(std::max<ssize_t>(size, 0))};
}

// 0 if `text` does not start with a number.
int64_t leading_number(std::string_view text) {
  int64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::optional<int> quota_in(const std::string& folder, bool version_1) {
  const std::string text = version_1 ? kernel_file(folder + "/cpu.cfs_quota_us") + ' ' +
                                           kernel_file(folder + "/cpu.cfs_period_us")
                                     : kernel_file(folder + "/cpu.max");
  std::string_view fields = text;
  const int64_t quota = leading_number(take_until(fields, ' '));
  const int64_t period = leading_number(fields);
  if (quota <= 0 || period <= 0) return std::nullopt;
  return int(std::min<int64_t>((quota - 1) / period + 1, most_threads));
}

int usable_cpus() {
  int cpus = int(sysconf(_SC_NPROCESSORS_ONLN));
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cpus = CPU_COUNT(&allowed);
  if (cpus > 1) cpus = std::min(cpus, cgroup_cpu_quota("").value_or(cpus));
#endif
  return cpus;
}

}  // namespace

std::optional<int> cgroup_cpu_quota(const std::string& root) {
  // Each row is "ID:CONTROLLERS:PATH". A version 1 "cpu" controller wins over the unified
  // hierarchy.
  const std::string table = kernel_file(root + "/proc/self/cgroup");
  std::string path;
  bool version_1 = false;
  for (std::string_view row : split(table, "\n")) {
    take_until(row, ':');
    const std::vector<std::string_view> controllers = split(take_until(row, ':'), ",");
    version_1 = std::ranges::count(controllers, "cpu") > 0;
    if (version_1 || controllers.empty()) path = row == "/" ? "" : row;
    if (version_1) break;
  }
  const std::string mount = root + (version_1 ? "/sys/fs/cgroup/cpu" : "/sys/fs/cgroup");
  std::optional<int> least;
  while (true) {
    const std::optional<int> quota = quota_in(mount + path, version_1);
    if (quota) least = std::min(*quota, least.value_or(*quota));
    const size_t parent = path.rfind('/');
    if (parent == std::string::npos) return least;
    path.resize(parent);
  }
}

int thread_count(int requested) {
  const char* const setting = std::getenv("OMP_THREAD_LIMIT");
  const int64_t stated = setting != nullptr ? leading_number(setting) : 0;
  const int limit = stated > 0 && stated < most_threads ? int(stated) : most_threads;
  if (limit == 1) return 1;
  return std::clamp(requested > 0 ? requested : usable_cpus(), 1, limit);
}

}  // namespace recto
