// The one exception type of the library. The C boundary turns it into a status and a message.
#pragma once

#include <stdexcept>
#include <string>

namespace recto {

enum class Status {
  argument,     // The caller asked for something impossible.
  io,           // The system refused to read or write.
  bad_image,    // Not an image, or a damaged one.
  bad_model,    // Not a model, or a damaged one.
  no_model,     // The language is not installed.
  unsupported,  // A well-formed file that uses something we do not have.
  limit,        // Larger than Limits allows.
  cancelled,
  timed_out,
  internal,
  device,  // One that was asked for by name is missing, or has failed.
};

// The message is one line that names the thing, the cause and the remedy:
// "scan.png: the file ends in the middle of the image; copy it again".
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : runtime_error(message), status_(status) {}
  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

}  // namespace recto
