// The library's limits, under the names and in the units that the programs give them.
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

// `text` times `unit`. Nothing unless that is at least 1. It may have a fraction.
std::optional<int64_t> parse_amount(const std::string& text, int64_t unit);

// With this program's name for the limit that was exceeded, if one was.
std::string message_of(const Error& error, const char* LimitName::*name);

}  // namespace recto::cli
