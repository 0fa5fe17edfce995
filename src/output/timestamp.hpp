// The time that a file says it was made at.
#pragma once

#include <string>

namespace recto {

// SOURCE_DATE_EPOCH if it is set, or else now, in UTC and ISO 8601.
std::string timestamp();

}  // namespace recto
