#include "cli/common/console.hpp"

#include <recto/recto.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstring>

namespace recto::cli {
namespace {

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
      return "; check the path";
    case EACCES:
    case EPERM:
    case EROFS:
      return "; check the permissions, or choose another place";
    case EISDIR:
      return "; name a file";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "; make room, or choose another place";
    default:
      return "";
  }
}

}  // namespace

void throw_system_error(const std::string& path, std::string_view action) {
  const int cause = errno;
  throw Error(RECTO_ERR_IO, path + ": cannot " + std::string(action) + ": " + std::strerror(cause) +
                                std::string(remedy_for(cause)));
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

std::string fixed(double value, int decimals) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string lower_case(std::string text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') c = char(c - 'A' + 'a');
  }
  return text;
}

std::optional<int64_t> parse_integer(std::string_view text, int64_t least, int64_t most) {
  int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || value < least || value > most) return std::nullopt;
  return value;
}

std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(field.size() + size_t(field.size() < text.size()));
  return field;
}

std::optional<recto_effort> parse_effort(std::string_view name) {
  if (name == "fast") return RECTO_EFFORT_FAST;
  if (name == "normal") return RECTO_EFFORT_NORMAL;
  if (name == "best") return RECTO_EFFORT_BEST;
  return std::nullopt;
}

int run_interruptibly(int (*program)(int argc, char** argv, const Cancel& interruption), int argc,
                      char** argv) {
  // A file of ours must not take the number of a closed stream, and with it the messages.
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

  const int status = program(argc, argv, interruption);
  cancel_on_signal = nullptr;
  if (caught_signal != 0) std::raise(caught_signal);
  return status;
}

void check_interruption() {
  if (caught_signal != 0) throw Error(RECTO_ERR_CANCELLED, "interrupted");
}

}  // namespace recto::cli
