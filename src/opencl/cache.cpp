#include "opencl/cache.hpp"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace recto::opencl {
namespace {

constexpr size_t checksum_size = 8;

std::string checksum_of(std::string_view bytes) {
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  std::array<char, checksum_size + 1> digits{};
  std::snprintf(digits.data(), digits.size(), "%08x", unsigned(sum));
  return digits.data();
}

// The XDG rules ignore a relative path.
std::string absolute_path_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && *value == '/' ? value : "";
}

std::string cache_folder() {
#ifdef __APPLE__
  constexpr const char* under_home = "/Library/Caches/recto";
#else
  constexpr const char* under_home = "/.cache/recto";
#endif
  const std::string chosen = absolute_path_in("XDG_CACHE_HOME");
  if (!chosen.empty()) return chosen + "/recto";
  const std::string home = absolute_path_in("HOME");
  return home.empty() ? "" : home + under_home;
}

// They hold code that will be run, so only the user may open them.
void make_folders_for(const std::string& path) {
  for (size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    mkdir(path.substr(0, end).c_str(), S_IRWXU);
  }
}

bool write_and_close(int descriptor, std::string_view bytes) {
  const bool written = ::write(descriptor, bytes.data(), bytes.size()) == ssize_t(bytes.size());
  return close(descriptor) == 0 && written;
}

}  // namespace

CacheEntry::CacheEntry(std::string_view kind, std::string_view key)
    : header_("Recto cache 1\n" + std::to_string(key.size()) + '\n' + std::string(key)),
      path_(cache_folder()) {
  if (!path_.empty()) path_ += '/' + std::string(kind) + '-' + checksum_of(key);
}

std::optional<std::string> CacheEntry::read() const {
  std::ostringstream stream;
  stream << std::ifstream(path_, std::ios::binary).rdbuf();
  const std::string file = stream.str();
  if (file.size() < header_.size() + checksum_size || !file.starts_with(header_)) return {};
  std::string contents = file.substr(header_.size(), file.size() - header_.size() - checksum_size);
  if (!file.ends_with(checksum_of(contents))) return {};
  return contents;
}

// There is no need to wait for the disk: a file that a crash leaves short fails its checksum.
bool CacheEntry::write(std::string_view contents) const {
  if (path_.empty()) return false;
  const std::string file = header_ + std::string(contents) + checksum_of(contents);
  make_folders_for(path_);
  std::string temporary = path_ + ".XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) return false;
  if (write_and_close(descriptor, file) && std::rename(temporary.c_str(), path_.c_str()) == 0) {
    return true;
  }
  unlink(temporary.c_str());
  return false;
}

}  // namespace recto::opencl
