// What every program has: its streams, its errors, and stopping when it is told to.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

// Declared here, since recto-train includes headers of the library whose names recto.hpp also has.
namespace recto {
inline namespace v1 {
class Cancel;
}
}  // namespace recto

namespace recto::cli {

// Runs `body` and returns its exit status. What it throws is told, with the status 2 for a
// UsageError and else 1. The first SIGINT, SIGTERM or SIGHUP requests `interruption`, so that it
// unwinds and removes its unfinished files, after which the process ends by that signal.
int run_program(const char* name, int (*body)(int argc, char** argv, const Cancel& interruption),
                int argc, char** argv);

// Throws RECTO_ERR_CANCELLED if such a signal has come.
void check_interruption();

// The command line makes no sense.
struct UsageError : std::runtime_error {
  using runtime_error::runtime_error;
};

// Throws a recto::Error, worded as the library words its own.
[[noreturn]] void throw_file_error(const std::string& path, std::string_view cause,
                                   std::string_view remedy);

// Likewise for "cannot ACTION", with the reason and the remedy from errno.
[[noreturn]] void throw_system_error(const std::string& path, std::string_view action);

// Writes everything or returns false, with errno set.
bool write_all(int descriptor, std::string_view bytes);

// Throws if standard output does not take it.
void print(std::string_view text);

// Writes one line in one piece, so that those of several processes do not mix. Control characters,
// which a file's name may hold, are shown as question marks.
void write_line(int descriptor, std::string line);

// "PROGRAM: MESSAGE" on standard error.
void tell(const std::string& message);

}  // namespace recto::cli
