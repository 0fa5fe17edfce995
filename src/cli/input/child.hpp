// Runs other programs, with no shell between, and gives them a place for their files.
#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <vector>

namespace recto::cli {

// Private to this user. Removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  // An absolute path.
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ + '/' + name; }

 private:
  std::string path_;
};

using TimePoint = std::chrono::steady_clock::time_point;

struct ChildResult {
  bool found = true;  // On the PATH.
  bool succeeded = false;
  bool timed_out = false;  // It was killed at the deadline.
  std::string output;
  std::string errors;
};

// Waits for the program, whose output passes through `folder`. Kills it and throws
// RECTO_ERR_CANCELLED if `stop` is set or this process is interrupted. One that writes without end
// is killed, and has failed.
ChildResult run_child(std::vector<std::string> command, const TemporaryFolder& folder,
                      const std::atomic<bool>& stop, TimePoint deadline);

}  // namespace recto::cli
