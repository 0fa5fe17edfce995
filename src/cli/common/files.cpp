#include "cli/common/files.hpp"

#include <recto/recto.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

// Guards against a stream that never ends.
constexpr size_t longest_stream = size_t{2} << 30;

std::optional<FileId> id_from(int result, const struct stat& status) {
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileId{uint64_t(status.st_dev), uint64_t(status.st_ino)};
}

// What `find -print0` writes, byte for byte. Nothing if the NULs are those of UTF-16 or of damage,
// since fragments of names such as "." and "/" would lead to files that nobody listed.
std::optional<std::vector<std::string>> nul_separated(std::string_view list) {
  if (list.find('\0') == std::string_view::npos || list.starts_with("\xFF\xFE") ||
      list.starts_with("\xFE\xFF")) {
    return std::nullopt;
  }
  std::vector<std::string> paths;
  while (!list.empty()) {
    const std::string_view path = take_until(list, '\0');
    const bool second_letter = path.size() == 1 && !paths.empty() && paths.back().size() == 1;
    if (path.empty() || path == "/" || path.ends_with('\n') || second_letter) return std::nullopt;
    paths.emplace_back(path);
  }
  return paths;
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

std::vector<std::string> names_in(const std::string& folder, std::error_code& error) {
  std::vector<std::string> names;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  return names;
}

std::string last_name(const std::string& path) {
  return (std::filesystem::absolute(path) / "").lexically_normal().parent_path().filename();
}

bool have_same_extension(const std::string& a, const std::string& b) {
  return std::filesystem::path(a).extension() == std::filesystem::path(b).extension();
}

std::string read_input(const std::string& path) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_system_error(input_name(path), "open");
  std::string bytes;
  std::string piece(size_t{1} << 16, '\0');
  while (bytes.size() < longest_stream) {
    check_interruption();
    const ssize_t count = read(file.get(), piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) throw_system_error(input_name(path), "read");
    if (count > 0) bytes.append(piece, 0, size_t(count));
  }
  throw_file_error(input_name(path), "it is longer than 2 GiB", "save it to a file and name that");
}

std::vector<std::string> read_lines(const std::string& path) {
  return text_lines(read_input(path), input_name(path));
}

std::string part_of(const std::string& path, int64_t offset, size_t size) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  lseek(file.get(), offset,
        offset < 0 ? SEEK_END : SEEK_SET);  // A shorter file stays at its start.
  std::string part(size, '\0');
  part.resize(size_t(std::max<ssize_t>(0, read(file.get(), part.data(), size))));
  return part;
}

std::vector<std::string> listed_paths(std::string_view list, const std::string& name) {
  if (auto paths = nul_separated(list)) return *paths;
  std::vector<std::string> paths;
  for (const std::string& line : text_lines(list, name)) {
    if (trimmed(line).empty()) continue;
    // Spaces around a name are nearly always a slip, but a file may have them.
    const bool as_it_is = trimmed(line) == line || access(line.c_str(), F_OK) == 0;
    paths.push_back(as_it_is ? line : std::string(trimmed(line)));
  }
  return paths;
}

}  // namespace recto::cli
