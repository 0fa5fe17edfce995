// The library's limits, under the names and in the units that the programs give them.
#pragma once

#include <recto/recto.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace recto::cli {

struct LimitName {
  recto_limit limit;
  std::string_view constant;  // As the library's messages have it.
  std::string_view option;    // Of recto.
  std::string_view variable;  // Of recto-tesseract.
  int64_t unit;
};

// In the order of recto_limit.
constexpr LimitName limit_names[] = {
    {RECTO_LIMIT_PAGE_PIXELS, "RECTO_LIMIT_PAGE_PIXELS", "--max-megapixels", "recto_max_megapixels",
     1'000'000},
    {RECTO_LIMIT_MODEL_BYTES, "RECTO_LIMIT_MODEL_BYTES", "--max-model-size", "recto_max_model_size",
     1 << 20},
    {RECTO_LIMIT_LINE_COLUMNS, "RECTO_LIMIT_LINE_COLUMNS", "--max-line-length",
     "recto_max_line_length", 1},
    {RECTO_LIMIT_PAGE_MEMORY, "RECTO_LIMIT_PAGE_MEMORY", "--max-memory", "recto_max_memory",
     1 << 20},
    {RECTO_LIMIT_PAGES, "RECTO_LIMIT_PAGES", "--max-pages", "recto_max_pages", 1},
};

// `text` times `unit`. Nothing unless that is at least 1. It may have a fraction.
std::optional<int64_t> parse_amount(const std::string& text, int64_t unit);

// With the limit that it names, if any, as this program's users know it.
std::string with_limit_named(std::string message, std::string_view LimitName::*name);

// Throws RECTO_ERR_LIMIT once for a file, where the library would for each of its pages.
void check_page_count(const std::string& name, size_t pages, int64_t limit);

}  // namespace recto::cli
