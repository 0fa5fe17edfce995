#include <exception>
#include <memory>
#include <string>

#include "api/boundary.hpp"

struct recto_error {
  recto_status status;
  const char* message;
  std::unique_ptr<const std::string> owned_message;
};

namespace recto::api {
namespace {

// Reporting a lack of memory must need none.
constinit const recto_error out_of_memory{
    RECTO_ERR_NO_MEMORY, "out of memory; use fewer threads or a smaller image", nullptr};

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
    case Status::internal:
      break;
  }
  return RECTO_ERR_INTERNAL;
}

recto_status report(recto_error** error, recto_status status, std::string message) {
  if (error == nullptr) return status;
  // A file's name may hold any character, and the message must stay one harmless line.
  for (char& c : message) {
    if (uint8_t(c) < ' ' || c == '\x7f') c = '?';
  }
  auto owned = std::make_unique<const std::string>(std::move(message));
  *error = new recto_error{status, owned->c_str(), std::move(owned)};
  return status;
}

// Throws only for want of memory.
recto_status describe_exception(recto_error** error) {
  try {
    throw;
  } catch (const Error& cause) {
    return report(error, to_c(cause.status()), cause.what());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& cause) {
    return report(error, RECTO_ERR_INTERNAL,
                  std::string("internal error (") + cause.what() + "); please report it");
  } catch (...) {
    return report(error, RECTO_ERR_INTERNAL, "internal error; please report it");
  }
}

}  // namespace

recto_status report_exception(recto_error** error) noexcept {
  try {
    return describe_exception(error);
  } catch (...) {
    if (error != nullptr) *error = const_cast<recto_error*>(&out_of_memory);
    return RECTO_ERR_NO_MEMORY;
  }
}

}  // namespace recto::api

recto_status recto_error_status(const recto_error* error) {
  return error != nullptr ? error->status : RECTO_OK;
}

const char* recto_error_message(const recto_error* error) {
  return error != nullptr ? error->message : nullptr;
}

void recto_error_free(recto_error* error) {
  if (error != &recto::api::out_of_memory) delete error;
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
  };
  const auto* const message = recto::api::item_at(messages, size_t(status));
  return message != nullptr ? *message : "unknown status";
}
