// Output and error messages.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace recto::cli {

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

}  // namespace recto::cli
