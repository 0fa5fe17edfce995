// The table of output formats, from which the API and the programs learn of them.
#pragma once

#include <span>
#include <string_view>

#include "output/writer.hpp"

namespace recto {

struct Format {
  const char* name;
  const char* extension;  // With its dot. Where formats share one, it means the first of them.
  const char* description;
  MakeWriter* make;
  bool needs_image = false;
  bool single_page = false;  // A document holds exactly one.
};

std::span<const Format> formats();

// Throws Status::argument, with the names that there are.
const Format& find_format(std::string_view name);

}  // namespace recto
