// The page modes: those that read text, and two that only report on a page.
#pragma once

#include "cli/tesseract/session.hpp"

namespace recto::cli {

// Runs the one that was asked for on INPUT, and returns the exit status.
int run_page_mode(Session& session);

}  // namespace recto::cli
