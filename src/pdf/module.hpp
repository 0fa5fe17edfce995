// The table of the module that holds all code that calls libqpdf: see base/module.hpp.
#pragma once

#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/module.hpp"

namespace recto::pdf {

// What a function of the module returns in place of throwing.
using Failure = std::optional<ErrorParts>;

inline void throw_if(Failure failure) {
  if (failure) throw Error(*std::move(failure));
}

struct ReadFunctions;
struct WriteFunctions;

struct QpdfModule {
  const ReadFunctions* read = nullptr;
  const WriteFunctions* write = nullptr;
};

// Loads the module on the first call.
const QpdfModule& qpdf_module();

}  // namespace recto::pdf

RECTO_MODULE_ENTRY const recto::pdf::QpdfModule* recto_module_qpdf();
