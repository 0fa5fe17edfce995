// What the reading and the writing half of the module share.
#pragma once

#include <memory>
#include <string>

#include "pdf/module.hpp"
#include "pdf/qpdf/library.hpp"

namespace recto::pdf {

// Prints nothing. Only one thread may use the result at a time.
std::unique_ptr<QPDF> open_qpdf(const FileView& bytes, const std::string& password);

// The exception that is being handled, whether it is ours or libqpdf's.
ErrorParts current_failure();

// The body of each function in the module's table.
template <typename Action>
Failure failure_of(const Action& action) {
  try {
    action();
    return std::nullopt;
  } catch (...) {
    return current_failure();
  }
}

}  // namespace recto::pdf
