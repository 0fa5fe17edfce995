#include "cli/common/output_file.hpp"

#include <recto/recto.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "cli/common/console.hpp"
#include "cli/common/interruption.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_suffix = ".recto-part";
constexpr int draft_flags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC;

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

std::string draft_for(const fs::path& path) {
  constexpr size_t longest_name = 255 - draft_suffix.size() - 1;
  std::string name = path.filename().string();
  if (name.size() > longest_name) name = std::to_string(std::hash<std::string>{}(name));
  return (path.parent_path() / ('.' + name + std::string(draft_suffix))).string();
}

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
    open_draft();
  }
  if (!file_) throw_system_error(name_, "write");
}

void OutputFile::open_draft() {
  struct stat old {};
  const bool replaces = stat(path_.c_str(), &old) == 0;
  if (replaces && access(path_.c_str(), W_OK) != 0) throw_system_error(name_, "write");

  const std::string draft = draft_for(path_);
  file_ = Descriptor(open(draft.c_str(), draft_flags, 0666));
  if (!file_) throw_system_error(name_, "write");
  // Some network file systems have no locks. One that is granted may be on a file that its last
  // holder has just renamed.
  const bool taken = flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (taken || file_id(draft) != file_id(file_.get())) {
    throw Error(RECTO_ERR_IO, name_ + ": another process is writing it; give each its own output");
  }
  if (ftruncate(file_.get(), 0) != 0) throw_system_error(name_, "write");
  if (replaces) fchmod(file_.get(), old.st_mode & 0777);
  draft_ = draft;
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (write_all(file_.get(), bytes)) return;
  check_interruption();
  throw_system_error(name_, "write");
}

void OutputFile::sync() {
  if (!draft_.empty() && fsync(file_.get()) != 0 && errno != EINVAL && errno != ENOTSUP) {
    throw_system_error(name_, "write");
  }
}

void OutputFile::commit() {
  if (draft_.empty()) return;
  // Closing is what makes a network file system report a failed write. A copy keeps the lock.
  const int copy = dup(file_.get());
  if ((copy >= 0 && close(copy) != 0) || std::rename(draft_.c_str(), path_.c_str()) != 0) {
    throw_system_error(name_, "write");
  }
  draft_.clear();
}

bool is_draft(std::string_view file_name) { return file_name.ends_with(draft_suffix); }

bool is_finished(const std::string& path) {
  return file_id(path) && !file_id(draft_for(behind_links(path)));
}

void mark_unfinished(const std::string& path) {
  if (!file_id(path)) return;
  const Descriptor draft(open(draft_for(behind_links(path)).c_str(), draft_flags, 0666));
  if (!draft) throw_system_error(path, "mark as unfinished");
}

}  // namespace recto::cli
