// A progress bar for pages.
#pragma once

#include <cstddef>

#include "cli/common/status_line.hpp"

namespace recto::cli {

// `fraction` of the work is done.
void show_progress(StatusLine& line, double fraction, size_t pages);

}  // namespace recto::cli
