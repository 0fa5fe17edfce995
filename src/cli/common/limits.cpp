#include "cli/common/limits.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace recto::cli {

std::optional<int64_t> parse_amount(const std::string& text, int64_t unit) {
  char* end = nullptr;
  const double amount = std::strtod(text.c_str(), &end) * double(unit);
  if (*end != '\0' || !(amount >= 1 && amount < 1e18)) return std::nullopt;
  return std::llround(amount);
}

std::string with_limit_named(std::string message, std::string_view LimitName::*name) {
  const auto* const named = std::ranges::find_if(
      limit_names, [&](const LimitName& limit) { return message.ends_with(limit.constant); });
  if (named == std::end(limit_names)) return message;
  message.resize(message.size() - named->constant.size());
  return message.append(named->*name);
}

void check_page_count(const std::string& name, size_t pages, int64_t limit) {
  if (int64_t(pages) <= limit) return;
  throw Error(RECTO_ERR_LIMIT, name + ": it has " + std::to_string(pages) +
                                   " pages and the limit is " + std::to_string(limit) +
                                   "; split it or raise RECTO_LIMIT_PAGES");
}

}  // namespace recto::cli
