#include "cli/input/input.hpp"

#include <unistd.h>

#include <vector>

#include "cli/common/files.hpp"

namespace recto::cli {

Image open_input(const std::string& path, const std::string& password) {
  if (path != "-") return Image::open(path, password);
  const std::string bytes = read_all(STDIN_FILENO, input_name(path));
  return Image::from_memory(bytes.data(), bytes.size(), input_name(path), password);
}

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_password(const std::string& path) {
  const std::vector<std::string> lines = text_lines(read_file(path), path);
  return lines.empty() ? "" : lines[0];
}

}  // namespace recto::cli
