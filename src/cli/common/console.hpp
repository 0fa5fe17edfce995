// What the programs need in order to talk to the user and to stop when told.
#pragma once

#include <recto/recto.h>

#include <cstdint>
#include <optional>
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

// The command line makes no sense.
struct UsageError : std::runtime_error {
  using runtime_error::runtime_error;
};

// "PATH: cannot ACTION: REASON; REMEDY", from errno.
[[noreturn]] void throw_system_error(const std::string& path, std::string_view action);

// Writes everything or returns false, with errno set.
bool write_all(int descriptor, std::string_view bytes);

// Throws if standard output does not take it.
void print(std::string_view text);

// Writes one line in one piece, so that those of several processes do not mix. Control characters,
// which a file's name may hold, are shown as question marks.
void write_line(int descriptor, std::string line);

// `value` with this many digits after the point.
std::string fixed(double value, int decimals);

// "1 page", "2 pages".
std::string counted(size_t count, std::string_view noun);

inline std::string in_quotes(std::string_view text) { return "'" + std::string(text) + "'"; }

// Of ASCII letters only.
std::string lower_case(std::string text);

// Nothing unless all of `text` is a number from `least` to `most`.
std::optional<int64_t> parse_integer(std::string_view text, int64_t least, int64_t most);

// Removes what stands before the first `separator` from `text`, with the separator, and returns it.
std::string_view take_field(std::string_view& text, char separator);

std::optional<recto_effort> parse_effort(std::string_view name);

// Runs a program. The first SIGINT, SIGTERM or SIGHUP requests `interruption`, so that it unwinds
// and removes its unfinished files, after which the process ends by that signal.
int run_interruptibly(int (*program)(int argc, char** argv, const Cancel& interruption), int argc,
                      char** argv);

// Throws RECTO_ERR_CANCELLED after such a signal.
void check_interruption();

}  // namespace recto::cli
