// The one exception type of the library. The C boundary turns it into a status and a message.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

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
  device,     // One that was asked for by name is missing, or has failed.
  password,   // A PDF needs one, or another.
  no_memory,  // A std::bad_alloc that is known to concern one page.
};

// The members of Limits, in the order of the C interface's constants.
enum class Limit : uint8_t { page_pixels, model_bytes, line_columns, page_bytes, pages };

struct Excess {
  Limit limit = Limit::page_pixels;
  int64_t need = 0;
  int64_t allowed = 0;
};

// Code that handles an error reads these. Only describe() joins them into a sentence.
struct ErrorParts {
  Status status = Status::internal;
  std::string cause{};   // "the file ends in the middle of the image"
  std::string remedy{};  // "copy it again"
  std::string file{};    // Or whatever else the error is about, such as a language or a device.
  int page = 0;          // From 1, in a file of several pages.
  int line = 0;          // From 1, in a text file.
  std::optional<Excess> excess{};
};

// One line: "book.tif, page 3: the file ends in the middle of the image; copy it again".
// `limit_name` is the option that raises a limit; by default, the C interface's constant.
std::string describe(const ErrorParts& parts, std::string_view limit_name = {});

class Error : public std::runtime_error {
 public:
  explicit Error(ErrorParts parts);
  Error(Status status, std::string cause, std::string remedy = {});
  // `subject` goes before the amount that is needed: "the page would have".
  Error(const Excess& excess, std::string subject, std::string remedy);

  // Each fills in what the code that threw could not know, and keeps what it did.
  [[nodiscard]] Error in_file(std::string file, int page = 0) const;
  [[nodiscard]] Error at_line(std::string file, int line) const;
  [[nodiscard]] Error with_remedy(std::string remedy) const;

  [[nodiscard]] Status status() const { return parts_->status; }
  [[nodiscard]] const ErrorParts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const ErrorParts> parts_;  // Shared, so that copying an error cannot throw.
};

// Calls action(), and adds the place to any error that it throws.
template <typename Action>
auto with_file_named(const std::string& file, int page, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw error.in_file(file, page);
  }
}

}  // namespace recto
