// Which files are images or PDFs, whether or not Recto can read them.
#pragma once

#include <string>

namespace recto::cli {

// By its content, or by its name if it is not text.
bool is_picture(const std::string& path);

// For a file that was found in a folder. One that is named like a picture or cannot be opened
// counts, so that it is reported and not skipped in silence.
bool might_be_picture(const std::string& path);

}  // namespace recto::cli
