#include "cli/train/commands.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "cli/common/console.hpp"

namespace recto::cli {

void tell(const std::string& message) { write_line(STDERR_FILENO, "recto-train: " + message); }

std::string message_about(std::string file, std::string cause, std::string remedy) {
  return describe(
      {.cause = std::move(cause), .remedy = std::move(remedy), .file = std::move(file)});
}

}  // namespace recto::cli
