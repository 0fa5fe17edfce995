#include "cli/common/console.hpp"

#include <recto/recto.hpp>

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "cli/common/interruption.hpp"

namespace recto::cli {
namespace {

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
    if (!bytes.empty() && is_interrupted()) return false;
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

}  // namespace recto::cli
