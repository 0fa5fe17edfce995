// PAGE XML of 2019, the format of transcription tools.
#pragma once

#include "output/writer.hpp"

namespace recto {

MakeWriter make_page_xml_writer;

}  // namespace recto
