// The page modes that read text.
#pragma once

#include "cli/tesseract/session.hpp"

namespace recto::cli {

void recognise(Session& session);

}  // namespace recto::cli
