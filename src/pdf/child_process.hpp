// Runs another program as a filter. It uses no shell, no file and no signal handler, and any
// threads may run one at once.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"

namespace recto::pdf {

struct ChildResult {
  enum class Ending : uint8_t { success, failure, too_much_output, not_installed };

  Ending ending = Ending::success;
  std::string output;
  std::string errors;  // Only their start.
};

// Looks for command[0] on the PATH. Kills it, and throws, if the deadline passes.
ChildResult run_child(std::vector<std::string> command, std::string_view input, size_t most_output,
                      const Deadline& deadline);

}  // namespace recto::pdf
