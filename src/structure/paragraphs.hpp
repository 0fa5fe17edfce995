// Where paragraphs start in a column of text.
#pragma once

#include <span>

#include "structure/regions.hpp"

namespace recto {

Region as_paragraphs(std::span<const Row> rows);

}  // namespace recto
