// ALTO version 3, the format of libraries.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_alto_writer;

}  // namespace recto
