#include "cli/common/files.hpp"

#include <recto/recto.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "cli/common/console.hpp"
#include "cli/common/interruption.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

// Only against a stream that never ends.
constexpr size_t longest_stream = size_t{2} << 30;

std::optional<FileId> id_from(int result, const struct stat& status) {
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileId{uint64_t(status.st_dev), uint64_t(status.st_ino)};
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::optional<FileId> file_id(const std::string& path) {
  struct stat status {};
  return id_from(stat(path.c_str(), &status), status);
}

std::optional<FileId> file_id(int descriptor) {
  struct stat status {};
  return id_from(fstat(descriptor, &status), status);
}

bool is_folder(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::string read_all(int descriptor, const std::string& name) {
  std::string bytes;
  std::string piece(size_t{1} << 16, '\0');
  while (bytes.size() < longest_stream) {
    check_interruption();
    const ssize_t count = read(descriptor, piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) throw_system_error(name, "read");
    if (count > 0) bytes.append(piece, 0, size_t(count));
  }
  throw Error(RECTO_ERR_LIMIT,
              name + ": longer than 2 GiB; save the image to a file and name that");
}

std::string read_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_system_error(path, "open");
  return read_all(file.get(), path);
}

std::vector<std::string> nonempty_lines(std::string_view list) {
  const char separator = list.find('\0') != std::string_view::npos ? '\0' : '\n';
  if (list.starts_with("\xEF\xBB\xBF")) list.remove_prefix(3);
  std::vector<std::string> lines;
  while (!list.empty()) {
    std::string_view line = take_field(list, separator);
    if (separator == '\n' && line.ends_with('\r')) line.remove_suffix(1);
    if (!line.empty()) lines.emplace_back(line);
  }
  return lines;
}

}  // namespace recto::cli
