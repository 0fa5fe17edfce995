// Decides which inputs go to which files, before anything is read or written.
#pragma once

#include <string>
#include <vector>

#include "cli/common/document.hpp"
#include "cli/common/pictures.hpp"
#include "cli/recto/settings.hpp"

namespace recto::cli {

// One document.
struct Task {
  std::vector<std::string> inputs;
  std::vector<Target> targets;
  std::string signature{cli::signature};
  std::string note{};  // For --resume: the inputs, unless the outputs are named after them.
};

struct Plan {
  std::vector<Task> tasks;
  size_t already_done = 0;  // Inputs that --resume leaves out.
  std::vector<std::string> problems;
};

// No two tasks share a file, and none destroys an input. Throws a UsageError.
Plan make_plan(const Settings& settings);

}  // namespace recto::cli
