// The names of the files under --output-dir.
#pragma once

#include <string>
#include <vector>

#include "cli/input/sources.hpp"

namespace recto::cli {

struct OutputTree {
  std::string folder;
  std::vector<std::string> extensions;  // One for each format.
  bool numbers_pages = false;           // Whether a format writes a file for each page.
};

// The path of each source's outputs, without their extensions. They take its name without its own
// extension. Where that would make two inputs share a file, or overwrite an input, they keep that,
// or more of the path. Repeated inputs and the outputs of an earlier run are removed from
// `sources`.
std::vector<std::string> place_outputs(std::vector<Source>& sources, const OutputTree& tree);

}  // namespace recto::cli
