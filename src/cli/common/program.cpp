#include "cli/common/program.hpp"

#include <recto/recto.hpp>

#include <fcntl.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace recto::cli {
namespace {

const char* program_name = "";

// A signal handler can reach nothing but globals.
std::atomic<recto_cancel*> cancel_on_signal = nullptr;
std::atomic<int> caught_signal = 0;

void on_signal(int number) {
  caught_signal = number;
  recto_cancel_request(cancel_on_signal);
}

std::string_view remedy_for(int cause) {
  switch (cause) {
    case ENOENT:
    case ENOTDIR:
      return "check the path";
    case EACCES:
    case EPERM:
    case EROFS:
      return "check the permissions, or choose another place";
    case EISDIR:
      return "name a file";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "make room, or choose another place";
    default:
      return "";
  }
}

}  // namespace

int run_program(const char* name, int (*body)(int argc, char** argv, const Cancel& interruption),
                int argc, char** argv) {
  program_name = name;
#ifdef M_MMAP_THRESHOLD
  // Each stage then works in the memory that the last has freed, which the system need not clear.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
  // If a standard stream is closed, an output file would get its descriptor, and the messages.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  const Cancel interruption;
  cancel_on_signal = interruption.get();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = on_signal;
    action.sa_flags = int(SA_RESETHAND);
    sigaction(number, &action, nullptr);
  }
  // A closed pipe and a file past its size limit are then failed writes like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  int status = 1;
  try {
    status = body(argc, argv, interruption);
  } catch (const UsageError& error) {
    tell(error.what());
    status = 2;
  } catch (const std::bad_alloc&) {
    tell("out of memory; use fewer threads or a smaller input");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  cancel_on_signal = nullptr;
  if (caught_signal != 0) std::raise(caught_signal);
  return status;
}

void check_interruption() {
  if (caught_signal != 0) throw Error(RECTO_ERR_CANCELLED, "interrupted");
}

void throw_file_error(const std::string& path, std::string_view cause, std::string_view remedy) {
  throw Error(RECTO_ERR_IO, path + ": " + std::string(cause) + (remedy.empty() ? "" : "; ") +
                                std::string(remedy));
}

void throw_system_error(const std::string& path, std::string_view action) {
  const int number = errno;
  throw_file_error(path, "cannot " + std::string(action) + ": " + std::strerror(number),
                   remedy_for(number));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(size_t(written));
    if (!bytes.empty() && caught_signal != 0) return false;
  }
  return true;
}

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) throw_system_error("standard output", "write");
}

void write_line(int descriptor, std::string line) {
  for (char& c : line) {
    if (uint8_t(c) < ' ' || c == '\x7f') c = '?';
  }
  write_all(descriptor, line + '\n');
}

void tell(const std::string& message) {
  write_line(STDERR_FILENO, program_name + (": " + message));
}

}  // namespace recto::cli
