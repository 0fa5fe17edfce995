#include "pdf/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

namespace recto::pdf {
namespace {

using Ending = ChildResult::Ending;

[[noreturn]] void throw_cannot_run(const std::string& program, int error) {
  throw Error(Status::io,
              program + " cannot be run (" + std::generic_category().message(error) + ")",
              "check the limits on processes and open files");
}

class Pipe {
 public:
  enum End : uint8_t { reading, writing };

  explicit Pipe(const std::string& program) {
    int made[2] = {-1, -1};
#ifdef __APPLE__
    if (pipe(made) != 0) throw_cannot_run(program, errno);
#else
    if (pipe2(made, O_CLOEXEC) != 0) throw_cannot_run(program, errno);
#endif
    // A program that has closed its standard streams would get their numbers here.
    for (const End end : {reading, writing}) {
      ends_[end] = fcntl(made[end], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
      ::close(made[end]);
    }
    if (ends_[reading] >= 0 && ends_[writing] >= 0) return;
    close(reading);
    close(writing);
    throw_cannot_run(program, EMFILE);
  }
  ~Pipe() {
    close(reading);
    close(writing);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  // Negative once it is closed, which makes poll() pass it over.
  int operator[](End end) const { return ends_[end]; }
  void close(End end) {
    if (ends_[end] >= 0) ::close(std::exchange(ends_[end], -1));
  }

 private:
  std::array<int, 2> ends_ = {-1, -1};
};

class Child {
 public:
  Child() = default;
  ~Child() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Returns 0 or an errno.
  int start(std::vector<std::string>& command, const std::array<int, 3>& streams) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](auto& word) { return word.data(); });
    std::vector<char*> variables;
    for (char** each = environ; each != nullptr && *each != nullptr; ++each) {
      variables.push_back(*each);
    }
    // Without /proc, as in a chroot, glibc needs this to find libraries beside a program.
    std::string origin = "LD_ORIGIN_PATH=" + command[0].substr(0, command[0].rfind('/'));
    if (command[0].starts_with('/')) variables.push_back(origin.data());
    variables.push_back(nullptr);
    posix_spawn_file_actions_t files;
    int error = posix_spawn_file_actions_init(&files);
    if (error != 0) return error;
    for (int i = 0; i < 3 && error == 0; ++i) {
      error = posix_spawn_file_actions_adddup2(&files, streams[size_t(i)], i);
    }
    pid_t id = 0;
    if (error == 0)
      error = posix_spawnp(&id, arguments[0], &files, nullptr, arguments.data(), variables.data());
    posix_spawn_file_actions_destroy(&files);
    if (error == 0) id_ = id;
    return error;
  }

  // A program that ignores SIGCHLD gets no status. Then the output has to show a failure.
  bool succeeded(const Deadline& deadline) {
    int status = 0;
    while (waitpid(id_, &status, WNOHANG) == 0) {
      deadline.check();
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    id_ = 0;
    return status == 0;
  }

 private:
  pid_t id_ = 0;
};

// Closes the pipe at its end.
std::string_view read_some(Pipe& pipe, std::vector<char>& buffer) {
  const ssize_t count = read(pipe[Pipe::reading], buffer.data(), buffer.size());
  if (count == 0 || (count < 0 && errno != EINTR)) pipe.close(Pipe::reading);
  return {buffer.data(), size_t(std::max<ssize_t>(count, 0))};
}

}  // namespace

ChildResult run_child(std::vector<std::string> command, std::string_view input, size_t most_output,
                      const Deadline& deadline) {
  constexpr size_t errors_kept = 1 << 16;
  constexpr size_t most_errors = 32 << 20;  // A file of a kilobyte can cause them without end.
  constexpr int milliseconds_between_checks = 5;
  Pipe in(command[0]);  // Our copy of its reading end stays open, so writing raises no SIGPIPE.
  Pipe out(command[0]);
  Pipe errors(command[0]);
  Child child;
  const int error =
      child.start(command, {in[Pipe::reading], out[Pipe::writing], errors[Pipe::writing]});
  if (error == ENOENT) return {Ending::not_installed, {}, {}};
  if (error != 0) throw_cannot_run(command[0], error);
  out.close(Pipe::writing);
  errors.close(Pipe::writing);
  fcntl(in[Pipe::writing], F_SETFL, O_NONBLOCK);

  ChildResult result;
  result.output.reserve(most_output);
  std::vector<char> buffer(1 << 16);
  for (size_t error_bytes = 0; out[Pipe::reading] >= 0 || errors[Pipe::reading] >= 0;) {
    deadline.check();
    if (input.empty()) in.close(Pipe::writing);
    pollfd ready[] = {{in[Pipe::writing], POLLOUT, 0},
                      {out[Pipe::reading], POLLIN, 0},
                      {errors[Pipe::reading], POLLIN, 0}};
    if (poll(ready, 3, milliseconds_between_checks) <= 0) continue;
    if (ready[0].revents != 0) {
      const ssize_t count =
          write(in[Pipe::writing], input.data(), std::min(input.size(), buffer.size()));
      input.remove_prefix(size_t(std::max<ssize_t>(count, 0)));
    }
    if (ready[1].revents != 0) result.output += read_some(out, buffer);
    if (ready[2].revents != 0) {
      const std::string_view text = read_some(errors, buffer);
      result.errors += text.substr(0, errors_kept - result.errors.size());
      error_bytes += text.size();
    }
    if (result.output.size() > most_output || error_bytes > most_errors) {
      return {Ending::too_much_output, {}, {}};
    }
  }
  result.ending = child.succeeded(deadline) ? Ending::success : Ending::failure;
  return result;
}

}  // namespace recto::pdf
