#include "cli/common/limits.hpp"

#include <cmath>
#include <cstdlib>

namespace recto::cli {

std::optional<int64_t> parse_amount(const std::string& text, int64_t unit) {
  char* end = nullptr;
  const double amount = std::strtod(text.c_str(), &end) * double(unit);
  if (*end != '\0' || !(amount >= 1 && amount < 1e18)) return std::nullopt;
  return std::llround(amount);
}

std::string message_of(const Error& error, const char* LimitName::*name) {
  const std::optional<Error::Excess> excess = error.excess();
  return excess ? error.describe(limit_names[excess->limit].*name) : error.what();
}

}  // namespace recto::cli
