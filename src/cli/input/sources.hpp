// From the files, folders and lists on the command line to the files to read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace recto::cli {

struct Source {
  enum class Origin : uint8_t { argument, folder, list };

  std::string path;
  std::string name;  // Its place in a tree of outputs: a relative path that never leads upwards.
  Origin origin = Origin::argument;
};

struct Sources {
  std::vector<Source> files;
  std::vector<std::string> problems;  // A message for each folder that could not be listed.
};

// In the order given, and within a folder in natural order. A walk passes over `output_folders`.
Sources find_sources(std::span<const std::string> paths, std::span<const std::string> lists,
                     std::vector<std::string> output_folders);

// The path without its root and its steps upwards.
std::string tree_name(const std::string& path);

}  // namespace recto::cli
