#include "cli/train/commands.hpp"

#include "base/error.hpp"

namespace recto::cli {

std::string message_about(std::string file, std::string cause, std::string remedy) {
  return describe(
      {.cause = std::move(cause), .remedy = std::move(remedy), .file = std::move(file)});
}

}  // namespace recto::cli
