// Small changes to libqpdf's objects.
#pragma once

#include <string>

#include "pdf/qpdf/objects.hpp"

namespace recto::pdf {

// The dictionary under `key`, which is made if there is none.
Object dictionary_in(Object dictionary, const std::string& key);

Object new_deflated_stream(QPDF& file, const std::string& data);

}  // namespace recto::pdf
