#include "cli/common/output_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "cli/common/program.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_suffix = ".recto-part";
constexpr int temporary_flags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC;

// Renaming over a link would replace the link and not the file.
std::string behind_links(const std::string& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  std::error_code error;
  for (int i = 0; i < most_links && fs::is_symlink(target, error); ++i) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  return target.string();
}

// ".NAME" + `role` + ".recto-part", beside the file.
std::string hidden_name(const std::string& file, const std::string& role = {}) {
  const fs::path path = behind_links(file);
  std::string name = path.filename().string() + role;
  if (name.size() + temporary_suffix.size() >= 255) {
    name = std::to_string(std::hash<std::string>{}(name));
  }
  return (path.parent_path() / ('.' + name + std::string(temporary_suffix))).string();
}

std::string note_file(const std::string& path) { return hidden_name(path, ".resume"); }

// /dev/stdout and its like may lead to a regular file, but to one that is already open.
bool is_stream(const std::string& path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/") || (access(path.c_str(), F_OK) == 0 && !file_id(path));
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  if (path == "-") {
    file_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
  } else if (is_stream(path)) {
    file_ = Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  } else {
    path_ = behind_links(path);
    open_temporary();
  }
  if (!file_) throw_system_error(name_, "write");
}

void OutputFile::open_temporary() {
  struct stat old {};
  const bool replaces = stat(path_.c_str(), &old) == 0;
  if (replaces && access(path_.c_str(), W_OK) != 0) throw_system_error(name_, "write");

  const std::string temporary = hidden_name(path_);
  was_left_over_ = file_id(temporary).has_value();
  file_ = Descriptor(open(temporary.c_str(), temporary_flags, 0666));
  if (!file_) throw_system_error(name_, "write");
  // Some network file systems have no locks, so only EWOULDBLOCK counts. The identity is checked
  // because the previous holder of the lock may just have renamed the file.
  const bool taken = flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (taken || file_id(temporary) != file_id(file_.get())) {
    throw_file_error(name_, "another process is writing it", "give each its own output");
  }
  if (ftruncate(file_.get(), 0) != 0) throw_system_error(name_, "write");
  if (replaces) fchmod(file_.get(), old.st_mode & 0777);
  temporary_ = temporary;
}

OutputFile::~OutputFile() {
  if (temporary_.empty()) return;
  // One that an earlier run left still says that the file is out of date, so it is only emptied.
  if (!was_left_over_ || !file_id(path_) || ftruncate(file_.get(), 0) != 0) {
    unlink(temporary_.c_str());
  }
}

void OutputFile::write(std::string_view bytes) {
  if (write_all(file_.get(), bytes)) return;
  check_interruption();
  throw_system_error(name_, "write");
}

void OutputFile::sync() {
  if (!temporary_.empty() && fsync(file_.get()) != 0 && errno != EINVAL && errno != ENOTSUP) {
    throw_system_error(name_, "write");
  }
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  // Closing is what makes a network file system report a failed write. A copy keeps the lock.
  const int copy = dup(file_.get());
  if ((copy >= 0 && close(copy) != 0) || std::rename(temporary_.c_str(), path_.c_str()) != 0) {
    throw_system_error(name_, "write");
  }
  temporary_.clear();
}

void OutputFile::set_note(std::string_view note) const {
  if (is_direct()) return;
  if (note.empty()) return void(unlink(note_file(path_).c_str()));
  const Descriptor file(open(note_file(path_).c_str(), temporary_flags | O_TRUNC, 0666));
  if (!file || !write_all(file.get(), note)) throw_system_error(note_file(path_), "write");
}

bool is_temporary(std::string_view file_name) { return file_name.ends_with(temporary_suffix); }

std::string note_on(const std::string& path) {
  if (file_id(hidden_name(path))) return incomplete_note;
  if (!file_id(note_file(path))) return {};
  const std::string note = read_input(note_file(path));
  return note.empty() ? incomplete_note : note;
}

}  // namespace recto::cli
