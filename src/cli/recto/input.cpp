#include "cli/recto/input.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "cli/common/console.hpp"
#include "cli/common/files.hpp"

namespace recto::cli {
namespace {

Image open_image(const std::string& path) {
  if (path != "-") return Image::open(path);
  const std::string bytes = read_all(STDIN_FILENO, input_name(path));
  return Image::from_memory(bytes.data(), bytes.size(), input_name(path));
}

bool is_named_like_an_image(const std::filesystem::path& path) {
  constexpr std::string_view extensions[] = {
      ".avif", ".bmp", ".djvu", ".gif", ".heic", ".heif", ".j2k", ".jp2", ".jpeg", ".jpg", ".jxl",
      ".pam",  ".pbm", ".pdf",  ".pgm", ".png",  ".pnm",  ".ppm", ".tif", ".tiff", ".webp"};
  // macOS keeps the attributes of "a.png" in "._a.png" on foreign disks and in archives.
  if (path.filename().string().starts_with("._")) return false;
  return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

}  // namespace

Input::Input(const std::string& path) : image_(open_image(path)) {}

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

bool is_input(const std::string& path) {
  if (is_named_like_an_image(path)) return true;
  try {
    const Input input(path);
    return true;
  } catch (const Error&) {
    return access(path.c_str(), R_OK) != 0;  // It might be an image.
  }
}

}  // namespace recto::cli
