#include <cstdio>
#include <exception>
#include <memory>
#include <string>

#include "api/boundary.hpp"

struct recto_error {
  recto_status status;
  const char* message;
  std::unique_ptr<const std::string> owned_message;
  std::unique_ptr<const recto::ErrorParts> parts;
};

namespace recto::api {
namespace {

// Reporting a lack of memory must need none.
constinit const recto_error out_of_memory{
    RECTO_ERR_NO_MEMORY, "out of memory; use fewer threads or a smaller image", nullptr, nullptr};

recto_status to_c(Status status) {
  switch (status) {
    case Status::argument:
      return RECTO_ERR_ARGUMENT;
    case Status::io:
      return RECTO_ERR_IO;
    case Status::bad_image:
      return RECTO_ERR_BAD_IMAGE;
    case Status::bad_model:
      return RECTO_ERR_BAD_MODEL;
    case Status::no_model:
      return RECTO_ERR_NO_MODEL;
    case Status::unsupported:
      return RECTO_ERR_UNSUPPORTED;
    case Status::limit:
      return RECTO_ERR_LIMIT;
    case Status::cancelled:
      return RECTO_ERR_CANCELLED;
    case Status::timed_out:
      return RECTO_ERR_TIMED_OUT;
    case Status::device:
      return RECTO_ERR_DEVICE;
    case Status::password:
      return RECTO_ERR_PASSWORD;
    case Status::no_memory:
      return RECTO_ERR_NO_MEMORY;
    case Status::internal:
      break;
  }
  return RECTO_ERR_INTERNAL;
}

// A file's name may hold any character, and the message must stay one harmless line.
std::string one_line(std::string message) {
  for (char& c : message) {
    if (uint8_t(c) < ' ' || c == '\x7f') c = '?';
  }
  return message;
}

// Of the exception that is being handled. Throws only for want of memory.
ErrorParts current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error.parts();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return {.cause = std::string("internal error (") + error.what() + ')',
            .remedy = "please report it"};
  } catch (...) {
    return {.cause = "internal error", .remedy = "please report it"};
  }
}

const ErrorParts* parts_of(const recto_error* error) {
  return error != nullptr ? error->parts.get() : nullptr;
}

}  // namespace

recto_status report_exception(recto_error** error) noexcept {
  try {
    auto parts = std::make_unique<const ErrorParts>(current_error());
    const recto_status status = to_c(parts->status);
    if (error == nullptr) return status;
    auto message = std::make_unique<const std::string>(one_line(describe(*parts)));
    *error = new recto_error{status, message->c_str(), std::move(message), std::move(parts)};
    return status;
  } catch (...) {
    if (error != nullptr) *error = const_cast<recto_error*>(&out_of_memory);
    return RECTO_ERR_NO_MEMORY;
  }
}

}  // namespace recto::api

using namespace recto::api;

recto_status recto_error_status(const recto_error* error) {
  return error != nullptr ? error->status : RECTO_OK;
}

const char* recto_error_message(const recto_error* error) {
  return error != nullptr ? error->message : nullptr;
}

const char* recto_error_file(const recto_error* error) {
  const auto* const parts = parts_of(error);
  return parts != nullptr && !parts->file.empty() ? parts->file.c_str() : nullptr;
}

int recto_error_page(const recto_error* error) {
  return parts_of(error) != nullptr ? error->parts->page : 0;
}

int recto_error_line(const recto_error* error) {
  return parts_of(error) != nullptr ? error->parts->line : 0;
}

int recto_error_limit(const recto_error* error, recto_limit* limit, int64_t* need) {
  const auto* const parts = parts_of(error);
  if (parts == nullptr || !parts->excess) return 0;
  if (limit != nullptr) *limit = recto_limit(parts->excess->limit);
  if (need != nullptr) *need = parts->excess->need;
  return 1;
}

size_t recto_error_describe(const recto_error* error, const char* limit_name, char* message,
                            size_t size) {
  const char* text = error != nullptr ? error->message : "";
  std::string renamed;
  if (parts_of(error) != nullptr && limit_name != nullptr) {
    guarded(nullptr, [&] {  // Without memory, the constant stays.
      renamed = one_line(describe(*error->parts, limit_name));
      text = renamed.c_str();
    });
  }
  return size_t(std::snprintf(message, message != nullptr ? size : 0, "%s", text));
}

void recto_error_free(recto_error* error) {
  if (error != &out_of_memory) delete error;
}

const char* recto_status_message(recto_status status) {
  static constexpr const char* messages[] = {
      "success",
      "invalid argument",
      "out of memory",
      "cannot read a file",
      "not an image, or a damaged one",
      "not a model, or a damaged one",
      "language not installed",
      "not supported",
      "over a limit",
      "cancelled",
      "timed out",
      "internal error",
      "the device cannot be used",
      "a password is needed",
  };
  const auto* const message = item_at(messages, size_t(status));
  return message != nullptr ? *message : "unknown status";
}
