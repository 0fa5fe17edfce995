// The Latin-1 text of the UNLV accuracy tests.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_unlv_writer;

}  // namespace recto
