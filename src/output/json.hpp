// The whole result as JSON. docs/recto.schema.json describes it.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_json_writer;

}  // namespace recto
