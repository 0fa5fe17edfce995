// The library's limits and levels of effort, under the names and in the units that the programs
// give them.
#pragma once

#include <recto/recto.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace recto::cli {

struct LimitName {
  recto_limit limit;
  const char* option;    // Of recto.
  const char* variable;  // Of recto-tesseract.
  int64_t unit;
};

// In the order of recto_limit.
constexpr LimitName limit_names[] = {
    {RECTO_LIMIT_PAGE_PIXELS, "--max-megapixels", "recto_max_megapixels", 1'000'000},
    {RECTO_LIMIT_MODEL_BYTES, "--max-model-size", "recto_max_model_size", 1 << 20},
    {RECTO_LIMIT_LINE_COLUMNS, "--max-line-length", "recto_max_line_length", 1},
    {RECTO_LIMIT_PAGE_MEMORY, "--max-memory", "recto_max_memory", 1 << 20},
    {RECTO_LIMIT_PAGES, "--max-pages", "recto_max_pages", 1},
};

// With this program's name for the limit that was exceeded, if one was.
inline std::string message_of(const Error& error, const char* LimitName::*name) {
  const std::optional<Error::Excess> excess = error.excess();
  return excess ? error.describe(limit_names[excess->limit].*name) : error.what();
}

inline std::optional<recto_effort> parse_effort(std::string_view name) {
  if (name == "fast") return RECTO_EFFORT_FAST;
  if (name == "normal") return RECTO_EFFORT_NORMAL;
  if (name == "best") return RECTO_EFFORT_BEST;
  return std::nullopt;
}

}  // namespace recto::cli
