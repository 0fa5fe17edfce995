#include <cstdio>
#include <exception>
#include <string>

#include "api/boundary.hpp"

struct recto_error {
  recto::ErrorParts parts;
  std::string message;  // Empty for out_of_memory().
};

namespace recto::api {
namespace {

// In the order of Status.
constexpr recto_status statuses[] = {
    RECTO_ERR_ARGUMENT,  RECTO_ERR_IO,          RECTO_ERR_BAD_IMAGE, RECTO_ERR_BAD_MODEL,
    RECTO_ERR_NO_MODEL,  RECTO_ERR_UNSUPPORTED, RECTO_ERR_LIMIT,     RECTO_ERR_CANCELLED,
    RECTO_ERR_TIMED_OUT, RECTO_ERR_INTERNAL,    RECTO_ERR_DEVICE,    RECTO_ERR_PASSWORD,
    RECTO_ERR_NO_MEMORY};
static_assert(std::size(statuses) == size_t(Status::no_memory) + 1);

// Reporting a lack of memory must need none.
recto_error* out_of_memory() {
  static recto_error error{{Status::no_memory}, {}};
  return &error;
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

// A null error answers as one that has no parts.
const ErrorParts& parts_of(const recto_error* error) {
  return (error != nullptr ? error : out_of_memory())->parts;
}

}  // namespace

recto_status report_exception(recto_error** error) noexcept {
  try {
    const ErrorParts parts = current_error();
    if (error != nullptr) *error = new recto_error{parts, one_line(describe(parts))};
    return statuses[size_t(parts.status)];
  } catch (...) {
    if (error != nullptr) *error = out_of_memory();
    return RECTO_ERR_NO_MEMORY;
  }
}

}  // namespace recto::api

using namespace recto::api;

recto_status recto_error_status(const recto_error* error) {
  return error != nullptr ? statuses[size_t(error->parts.status)] : RECTO_OK;
}

const char* recto_error_message(const recto_error* error) {
  if (error == out_of_memory()) return "out of memory; use fewer threads or a smaller image";
  return error != nullptr ? error->message.c_str() : nullptr;
}

const char* recto_error_file(const recto_error* error) {
  return unless_empty(parts_of(error).file);
}

int recto_error_page(const recto_error* error) { return parts_of(error).page; }

int recto_error_line(const recto_error* error) { return parts_of(error).line; }

int recto_error_limit(const recto_error* error, recto_limit* limit, int64_t* need) {
  const auto& excess = parts_of(error).excess;
  if (!excess) return 0;
  if (limit != nullptr) *limit = recto_limit(excess->limit);
  if (need != nullptr) *need = excess->need;
  return 1;
}

size_t recto_error_describe(const recto_error* error, const char* limit_name, char* message,
                            size_t size) {
  const char* text = error != nullptr ? recto_error_message(error) : "";
  std::string renamed;
  if (parts_of(error).excess && limit_name != nullptr) {
    guarded(nullptr, [&] {  // If memory runs out, the message keeps the name of the C constant.
      renamed = one_line(describe(error->parts, limit_name));
      text = renamed.c_str();
    });
  }
  return size_t(std::snprintf(message, message != nullptr ? size : 0, "%s", text));
}

void recto_error_free(recto_error* error) {
  if (error != out_of_memory()) delete error;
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
