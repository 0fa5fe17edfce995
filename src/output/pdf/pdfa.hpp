// What PDF/A-2b asks of a document of images and invisible text.
#pragma once

#include <string>

#include "output/pdf/syntax.hpp"

namespace recto::pdf {

// Adds the XMP metadata and an output intent of sRGB. Returns their entries for the catalogue.
// `created` is in ISO 8601.
std::string add_pdfa_objects(ObjectWriter& objects, const std::string& title,
                             const std::string& created);

// DeviceCMYK may not be used with that intent. Returns a colour space that takes the same samples.
std::string add_pdfa_cmyk_space(ObjectWriter& objects);

}  // namespace recto::pdf
