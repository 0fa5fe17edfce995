#include "cli/input/child.hpp"

#include <recto/recto.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "cli/common/console.hpp"
#include "cli/common/files.hpp"
#include "cli/common/interruption.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace recto::cli {
namespace {

// Returns 0 or an errno.
int spawn(std::vector<std::string>& command, const std::string& output, const std::string& errors,
          pid_t& child) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

  constexpr int fresh = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t files;
  if (const int error = posix_spawn_file_actions_init(&files)) return error;
  int error = posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (error == 0)
    error = posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), fresh, 0600);
  if (error == 0)
    error = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), fresh, 0600);

  // We ignore these two. A child that did would take a failed write for a success.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  if (error == 0)
    error = posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

void kill_child(pid_t child) {
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

// A file of a kilobyte can make Poppler write without end.
bool has_flooded(const TemporaryFolder& folder) {
  const auto exceeds = [&](const char* name, uintmax_t mebibytes) {
    std::error_code error;
    return std::filesystem::file_size(folder / name, error) >> 20 >= mebibytes && !error;
  };
  return exceeds("output", 512) || exceeds("errors", 32);
}

enum class Ending : uint8_t { success, failure, flood, deadline };

// Polls, since a signal may be delivered to another thread than the one that waits.
Ending wait_for(pid_t child, const TemporaryFolder& folder, const std::atomic<bool>& stop,
                TimePoint deadline) {
  using std::chrono::microseconds;
  try {
    for (microseconds pause(500); TimePoint::clock::now() < deadline && !has_flooded(folder);
         pause = std::min(pause * 9 / 8, microseconds(20'000))) {
      check_interruption();
      if (stop) throw Error(RECTO_ERR_CANCELLED, "cancelled");
      int status = 0;
      const pid_t ended = waitpid(child, &status, WNOHANG);
      if (ended == child && WIFEXITED(status) && WEXITSTATUS(status) == 0) return Ending::success;
      if (ended != 0) return Ending::failure;
      std::this_thread::sleep_for(pause);
    }
  } catch (...) {
    kill_child(child);
    throw;
  }
  kill_child(child);
  return has_flooded(folder) ? Ending::flood : Ending::deadline;
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  path_ = (std::filesystem::absolute(parent) / "recto.XXXXXX").string();
  if (mkdtemp(path_.data()) == nullptr) throw_system_error(parent, "make a temporary folder");
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

ChildResult run_child(std::vector<std::string> command, const TemporaryFolder& folder,
                      const std::atomic<bool>& stop, TimePoint deadline) {
  const std::string output = folder / "output";
  const std::string errors = folder / "errors";
  // Whoever started us may have left this ignored, and then there is no status to wait for.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  pid_t child = 0;
  errno = spawn(command, output, errors, child);
  if (errno == ENOENT) return {.found = false, .output = {}, .errors = {}};
  if (errno != 0) throw_system_error(command[0], "start it");
  const Ending ending = wait_for(child, folder, stop, deadline);
  check_interruption();
  if (ending == Ending::deadline) return {.timed_out = true, .output = {}, .errors = {}};
  if (ending == Ending::flood) return {.output = {}, .errors = "it would not stop writing"};
  return {.succeeded = ending == Ending::success,
          .output = read_file(output),
          .errors = read_file(errors)};
}

}  // namespace recto::cli
