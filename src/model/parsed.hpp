// A model's components, parsed, with what it takes to write them out again.
#pragma once

#include <cstdint>
#include <string_view>

#include "model/container.hpp"
#include "model/model.hpp"

namespace recto {

struct ParsedModel {
  Model::Contents contents;
  std::string_view charset_text;
  uint32_t training_iteration = 0;
  uint32_t sample_iteration = 0;
};

// The result points into the components. Errors have no file or remedy yet.
ParsedModel parse_components(const ModelParts& components);

}  // namespace recto
