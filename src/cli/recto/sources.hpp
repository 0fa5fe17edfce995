// From the files, folders and lists on the command line to the files to read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/recto/settings.hpp"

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

// In the order given, and within a folder in natural order.
Sources find_sources(const Settings& settings);

// A total order in which "page2" comes before "page10".
bool naturally_before(std::string_view a, std::string_view b);

// The path without its root and its steps upwards.
std::string tree_name(const std::string& path);

}  // namespace recto::cli
