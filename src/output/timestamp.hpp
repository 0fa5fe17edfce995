// The time that a file says it was made at.
#pragma once

#include <ctime>
#include <string>

namespace recto {

// SOURCE_DATE_EPOCH if it is set, or else now.
std::time_t time_made();

// The same in UTC and ISO 8601.
std::string timestamp();

}  // namespace recto
